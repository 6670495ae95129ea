// Rectangle tests beside SDL2's, and cell ranges beside the loops that one would write by hand.
#include <SDL2/SDL_rect.h>
#include <benchmark/benchmark.h>

#include "props/generate/grid.h"

namespace plumbline {
namespace {

struct Pair {
  Rect a, b;
  Point point;
};

// Too many for the branch predictor to learn, and small enough that SDL2 does not overflow.
template <typename Test>
void rect(benchmark::State& state, Test test) {
  const generate::Grid grid{-100000, 100000};
  std::vector<Pair> pairs(static_cast<std::size_t>(state.range(0)));
  std::uint64_t seed = 0;
  for (Pair& pair : pairs) {
    Tape tape = Tape::from_seed(++seed);
    pair.a = generate::rect(tape, grid);
    pair.b = generate::rect_near(tape, pair.a, grid);
    pair.point = generate::point_near(tape, pair.a, grid);
  }
  while (state.KeepRunningBatch(state.range(0))) {
    for (const Pair& pair : pairs) benchmark::DoNotOptimize(test(pair));
  }
}

bool sdl_contains(const Pair& pair) {
  const auto a = std::bit_cast<SDL_Rect>(pair.a);
  const auto point = std::bit_cast<SDL_Point>(pair.point);
  return SDL_PointInRect(&point, &a) == SDL_TRUE;
}

bool sdl_intersects(const Pair& pair) {
  const auto a = std::bit_cast<SDL_Rect>(pair.a);
  const auto b = std::bit_cast<SDL_Rect>(pair.b);
  return SDL_HasIntersection(&a, &b) == SDL_TRUE;
}

void pair_counts(benchmark::internal::Benchmark* family) { family->Arg(64)->Arg(1 << 16); }
BENCHMARK_CAPTURE(rect, contains, [](const Pair& pair) {
  return pair.a.contains(pair.point);
})->Apply(pair_counts);
BENCHMARK_CAPTURE(rect, contains_sdl2, [](const Pair& pair) {
  return sdl_contains(pair);
})->Apply(pair_counts);
BENCHMARK_CAPTURE(rect, intersects, [](const Pair& pair) {
  return pair.a.intersects(pair.b);
})->Apply(pair_counts);
BENCHMARK_CAPTURE(rect, intersects_sdl2, [](const Pair& pair) {
  return sdl_intersects(pair);
})->Apply(pair_counts);
BENCHMARK_CAPTURE(rect, center, [](const Pair& pair) { return pair.a.center(); })->Apply(pair_counts);
BENCHMARK_CAPTURE(rect, inflate, [](const Pair& pair) {
  return pair.a.inflate(pair.b.w);
})->Apply(pair_counts);

// The time is for one cell.
template <typename Visit>
void cells(benchmark::State& state, Visit visit) {
  const auto side = static_cast<std::int32_t>(state.range(0));
  Rect area{-3, 5, side, side};
  while (state.KeepRunningBatch(std::int64_t{side} * side)) {
    benchmark::DoNotOptimize(area);
    visit(Rect(area));
  }
}

void use(Point cell) { benchmark::DoNotOptimize(cell.x ^ cell.y); }

void sides(benchmark::internal::Benchmark* family) { family->Arg(4)->Arg(64)->Arg(1024); }
BENCHMARK_CAPTURE(cells, rect, [](Rect area) {
  for (const Point cell : area.cells()) use(cell);
})->Apply(sides);
BENCHMARK_CAPTURE(cells, rect_double_loop, [](Rect area) {
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) use({x, y});
  }
})->Apply(sides);
BENCHMARK_CAPTURE(cells, line, [](Rect area) {
  for (const Point cell : Line{{1, 0}, {area.w * area.h, area.w}}.cells()) use(cell);
})->Apply(sides);

}  // namespace
}  // namespace plumbline
