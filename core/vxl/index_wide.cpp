// Indexing with AVX-512. Nothing here is needed to port the format: walk_column states the rules, and this
// only checks the same ones on 64 words at a time.
#include "core/vxl/index.h"

#ifdef __x86_64__
#include <immintrin.h>

// GCC 12 warns of the placeholder operands inside its own intrinsics.
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#define WIDE [[gnu::target("avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi2,popcnt")]]

namespace plumbline::vxl {
namespace {

using Lanes = __m512i;  // 64 bytes, one for each word of a block.
using Mask = std::uint64_t;
constexpr std::size_t block_words = 64;
constexpr std::size_t block_bytes = block_words * word_bytes;

using LaneTable = std::array<std::uint8_t, block_words>;

// Lane i holds first + step * (i % 32) + half_step * (i / 32).
consteval LaneTable ramp(int first, int step, int half_step) {
  LaneTable table{};
  for (int i = 0; i < 64; ++i)
    table[i] = static_cast<std::uint8_t>(first + step * (i % 32) + half_step * (i / 32));
  return table;
}
constexpr LaneTable own_lane = ramp(0, 1, 32);
constexpr LaneTable lane_before = ramp(-1, 1, 32);
constexpr LaneTable bytes_0_and_1 = ramp(0, 4, 1);
constexpr LaneTable bytes_2_and_3 = ramp(2, 4, 1);

WIDE Lanes lanes(const LaneTable& table) { return _mm512_loadu_si512(table.data()); }
WIDE Lanes all(int value) { return _mm512_set1_epi8(static_cast<char>(value)); }
WIDE Lanes pick(Lanes from, Lanes places) { return _mm512_permutexvar_epi8(places, from); }
WIDE Mask less(Lanes a, Lanes b) { return _mm512_cmplt_epu8_mask(a, b); }
WIDE Mask zero(Lanes a) { return _mm512_testn_epi8_mask(a, a); }
WIDE int greatest(Lanes a) { return std::ranges::max(std::bit_cast<LaneTable>(a)); }

struct Headers {
  Lanes next, z1, z1c, z0;
};

// Every word of a block, read as a header.
WIDE Headers split(ByteView block) {
  const Lanes a = _mm512_loadu_si512(&block[0]), b = _mm512_loadu_si512(&block[64]);
  const Lanes c = _mm512_loadu_si512(&block[128]), d = _mm512_loadu_si512(&block[192]);
  const Lanes front_01 = _mm512_permutex2var_epi8(a, lanes(bytes_0_and_1), b);
  const Lanes front_23 = _mm512_permutex2var_epi8(a, lanes(bytes_2_and_3), b);
  const Lanes back_01 = _mm512_permutex2var_epi8(c, lanes(bytes_0_and_1), d);
  const Lanes back_23 = _mm512_permutex2var_epi8(c, lanes(bytes_2_and_3), d);
  constexpr int low_halves = 0x44, high_halves = 0xee;
  return {_mm512_shuffle_i64x2(front_01, back_01, low_halves),
          _mm512_shuffle_i64x2(front_01, back_01, high_halves),
          _mm512_shuffle_i64x2(front_23, back_23, low_halves),
          _mm512_shuffle_i64x2(front_23, back_23, high_halves)};
}

struct Chain {
  Lanes places;  // Of the true headers, in order, and then of the final one again and again.
  int final;
};

// Follows the links from word `entry` by doubling: lane k takes a jump of 2^b slabs for each bit b of k.
WIDE Chain follow(const Headers& words, int entry) {
  const Lanes last_size = _mm512_adds_epu8(_mm512_subs_epu8(words.z1c, words.z1), all(2));
  const Lanes any_last_size = _mm512_mask_blend_epi8(less(words.z1c, words.z1), last_size, all(1));
  const Lanes size = _mm512_mask_blend_epi8(zero(words.next), words.next, any_last_size);
  const Lanes link = _mm512_adds_epu8(lanes(own_lane), size);
  Lanes jump = _mm512_mask_blend_epi8(less(link, all(block_words)), lanes(own_lane), link);
  Lanes places = all(entry);
#pragma GCC unroll 6
  for (const Mask has_bit : {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU, 0xf0f0f0f0f0f0f0f0U,
                             0xff00ff00ff00ff00U, 0xffff0000ffff0000U, 0xffffffff00000000U}) {
    places = _mm512_mask_permutexvar_epi8(places, has_bit, places, jump);
    jump = pick(jump, jump);
  }
  return {places, _mm512_cvtsi512_si32(pick(jump, all(entry))) & 0xff};
}

// Writes the file offsets of the chosen places, and may write as many as 64.
WIDE void write_offsets(std::span<std::uint32_t> out, std::size_t block_offset, Lanes places, Mask chosen) {
  const Lanes base = _mm512_set1_epi32(static_cast<int>(block_offset));
  Lanes rest = _mm512_maskz_compress_epi8(chosen, places);
  const std::size_t count = std::popcount(chosen) <= 32 ? 32 : 64;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; i += 16) {
    const Lanes words = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(rest));
    _mm512_storeu_si512(&out[i], _mm512_add_epi32(base, _mm512_slli_epi32(words, 2)));
    rest = _mm512_alignr_epi32(rest, rest, 4);
  }
}

// Indexes whole blocks, and leaves the last column begun, and all after it, to the plain walk.
WIDE std::optional<ColumnIndex> index_blocks(const IndexRequest& request) {
  const ByteView file = request.file;
  ColumnIndex index{Offsets(request.room()), request.start};
  const std::span offsets(index.offsets);
  std::size_t columns = 0;
  std::size_t header = request.start;  // Where the next slab starts.
  SlabHeader before{};
  Mask faults = 0;
  Mask stray_z0s = 0;
  Lanes deepest_z1c = all(0);
  Lanes deepest_marker = all(0);
  for (std::size_t at = request.start; columns + block_words <= offsets.size(); at += block_bytes) {
    const auto block = slice(file, at, block_bytes);
    if (!block) break;
    if (header >= at + block_bytes) continue;
    const Headers words = split(*block);
    const auto [places, final] = follow(words, static_cast<int>((header - at) / word_bytes));
    const Mask real = less(places, all(final)) << 1 | 1;
    const Lanes next = pick(words.next, places), z1 = pick(words.z1, places);
    const Lanes z1c = pick(words.z1c, places), z0 = pick(words.z0, places);
    const Mask last = zero(next);
    const Mask first = (last << 1 | Mask{before.is_last()}) & real;

    // These two mean something only for a slab that is not last. A sum that wraps is a fault of size.
    const Lanes colors_end = _mm512_add_epi8(z1, _mm512_sub_epi8(next, all(1)));
    const Lanes end_before = _mm512_mask_permutexvar_epi8(all(before.z1 + before.next - 1), ~Mask{1},
                                                          lanes(lane_before), colors_end);
    faults |= less(z1c, _mm512_subs_epu8(z1, all(1)));                // floor_range
    faults |= ~last & ~less(z1c, colors_end);                         // size
    faults |= real & ~first & (less(z1, z0) | less(z0, end_before));  // gap, overlap

    stray_z0s |= first & ~zero(z0);
    deepest_z1c = _mm512_max_epu8(deepest_z1c, z1c);
    const Mask markers = last & less(z1c, z1) & (first | less(z0, z1));
    deepest_marker = _mm512_mask_max_epu8(deepest_marker, markers, deepest_marker, z1);

    write_offsets(offsets.subspan(columns), at, places, first);
    columns += std::popcount(first);
    before = load_validated<SlabHeader>(*block, final * word_bytes);
    header = at + final * word_bytes + before.bytes();
    if (faults != 0) return std::nullopt;
  }
  if (columns > 0) {
    index.end = offsets[--columns];
    index.least_depth = greatest(deepest_z1c) + 1;
    index.has_end_marker = greatest(deepest_marker) == index.least_depth;
    index.has_stray_z0 = stray_z0s != 0;
    if (index.least_depth > request.depth) return std::nullopt;
  }
  index.offsets.resize(columns);
  return index;
}

}  // namespace

bool has_wide_indexer() {
  // Every processor with this has the rest too.
  return __builtin_cpu_supports("avx512vbmi2");
}

std::optional<ColumnIndex> index_columns_wide(const IndexRequest& request) {
  auto begun = has_wide_indexer() ? index_blocks(request) : std::nullopt;
  if (!begun) return std::nullopt;
  auto index = finish_index(request, std::move(*begun));
  if (!index) return std::nullopt;
  return *std::move(index);
}

}  // namespace plumbline::vxl

#else

bool plumbline::vxl::has_wide_indexer() { return false; }

std::optional<plumbline::vxl::ColumnIndex> plumbline::vxl::index_columns_wide(
    const IndexRequest& /*request*/) {
  return std::nullopt;
}

#endif
