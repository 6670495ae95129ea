// Distances and neighbors.
#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"
#include "props/model/grid.h"

namespace plumbline::geometry {
namespace {

Call distance(Point a, Point b) {
  return {"point.manhattan", object({{"a", to_value(a)}, {"b", to_value(b)}})};
}

std::array<Point, 3> three_points(Tape& tape, const generate::Grid& grid) {
  const Point first = generate::point(tape, grid);
  const auto other = [&] {
    return tape.chance(40) ? generate::point_near(tape, first, grid) : generate::point(tape, grid);
  };
  return {first, other(), other()};
}

Verdict judge_distance(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  const Value& args = test_case.calls[0].args;
  return expect_equal(model::steps_apart(point_from(args["a"]), point_from(args["b"])), answers[0]);
}

Check distance_is_right(std::string id, std::string statement, std::int32_t reach) {
  return {
      .id = std::move(id),
      .statement = std::move(statement),
      .generate =
          [reach](Tape& tape, const Claims& claims) {
            const generate::Grid grid = grid_for(claims);
            const auto [a, b, unused] =
                three_points(tape, {std::max(grid.least, -reach - 1), std::min(grid.most, reach)});
            return Case{{distance(a, b)}};
          },
      .judge = judge_distance,
  };
}

Check distance_is_symmetric() {
  return {
      .id = "point.manhattan/symmetric",
      .statement = "The distance from a to b is the distance from b to a.",
      .generate =
          [](Tape& tape, const Claims& claims) {
            const auto [a, b, unused] = three_points(tape, grid_for(claims));
            return Case{{distance(a, b), distance(b, a)}};
          },
      .judge =
          [](const Case&, const Answers& answers, const Claims&) {
            const std::int64_t forward = answers[0].integer();
            return expect_equal(forward, answers[1], "the distance changes with the direction");
          },
  };
}

Check distance_obeys_the_triangle_inequality() {
  return {
      .id = "point.manhattan/triangle-inequality",
      .statement = "Going by way of a third point is never shorter than going directly.",
      .generate =
          [](Tape& tape, const Claims& claims) {
            const auto [a, b, c] = three_points(tape, grid_for(claims));
            return Case{{distance(a, b), distance(b, c), distance(a, c)}};
          },
      .judge =
          [](const Case&, const Answers& answers, const Claims&) {
            const __int128_t detour = __int128_t{answers[0].integer()} + answers[1].integer();
            return answers[2].integer() <= detour ? pass()
                                                  : fail("the direct distance exceeds the two legs together");
          },
  };
}

Check neighbors_surround_the_point() {
  return {
      .id = "point.neighbors/surround-the-point",
      .statement =
          "The 4 neighbors share a side with the point, the 8 a side or a corner, and each comes once.",
      .generate =
          [](Tape& tape, const Claims& claims) {
            const generate::Grid grid = grid_for(claims);
            const Point point = generate::point(tape, {grid.least + 1, grid.most - 1});
            return Case{
                {{"point.neighbors", object({{"point", to_value(point)}, {"count", tape.pick({4, 8})}})}}};
          },
      .judge =
          [](const Case& test_case, const Answers& answers, const Claims&) {
            const Value& args = test_case.calls[0].args;
            const model::CellSet expected =
                model::cells_around(point_from(args["point"]), args["count"].integer<int>());
            std::vector<Point> actual = cells_from(answers[0]);
            std::ranges::sort(actual);
            if (std::ranges::equal(expected, actual)) return pass();
            return wrong_answer("these are not the neighbors", cells_to_value(expected),
                                cells_to_value(actual));
          },
  };
}

}  // namespace

std::vector<Check> point_checks() {
  // A binary32 holds every distance of the first check, so a library built on floats fails only the second.
  return {distance_is_right("point.manhattan/sums-the-axes", "The distance is |dx| + |dy|.", 1 << 20),
          distance_is_right("point.manhattan/full-range",
                            "The distance is right even where it exceeds 32 bits.", INT32_MAX),
          distance_is_symmetric(), distance_obeys_the_triangle_inequality(), neighbors_surround_the_point()};
}

}  // namespace plumbline::geometry
