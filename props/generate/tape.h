// The tape of choices that every generator reads. A seed fills it, a fuzzer's bytes fill it, and the
// shrinker edits it, so one generator serves all three. Zero is always the simplest choice.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <vector>

#include "core/bytes.h"

namespace plumbline {

using Choices = std::vector<std::uint64_t>;

// The choices [begin, end) made one thing, such as an element of a list.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
  int depth = 0;
};

// What a generator read. Spans are in order of opening, so descendants follow their ancestor.
struct Recording {
  Choices choices;
  std::vector<Span> spans;
};

// Well-scattered bits from two numbers, for deriving one seed from others.
std::uint64_t mix(std::uint64_t a, std::uint64_t b);
std::uint64_t fnv1a(ByteView bytes);

class Tape {
 public:
  static Tape from_seed(std::uint64_t seed);
  // Past their end, these two give zeros, so that any input makes a case.
  static Tape from_choices(Choices choices);
  static Tape from_bytes(ByteView bytes);  // Borrows the bytes.

  // Each of these records one choice. All bounds are inclusive.
  std::uint64_t draw(std::uint64_t most);
  bool chance(int percent);                                  // Shrinks to false.
  std::size_t weighted(std::initializer_list<int> weights);  // An index; shrinks to the first.

  // These shrink to the value nearest zero, and differ in what they favor.
  template <std::integral T>
  T integer(T least, T most) {  // Nothing: all values are equally likely.
    return static_cast<T>(between(least, most, Favor::nothing));
  }
  template <std::integral T>
  T small_integer(T least, T most) {  // The few nearest zero, with a long thin tail.
    return static_cast<T>(between(least, most, Favor::small));
  }
  template <std::integral T>
  T edgy_integer(T least, T most) {  // Small values, both bounds, and powers of two with their neighbors.
    return static_cast<T>(between(least, most, Favor::edges));
  }

  template <typename Range>
  auto pick(const Range& options) {
    return *(std::begin(options) + static_cast<std::ptrdiff_t>(draw(std::size(options) - 1)));
  }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return pick<std::initializer_list<T>>(options);
  }

  // Marks the choices made during its life as one thing that the shrinker may delete or move.
  class Scope {
   public:
    explicit Scope(Tape& tape);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Tape& tape_;
    std::size_t index_;
  };

  struct Count {
    std::size_t least = 0;
    std::size_t usual = 0;  // The mean, were there no upper bound.
    std::size_t most = 0;
  };

  // Calls `element` some number of times, in a way that lets the shrinker drop any one of the calls.
  template <typename Element>
  void repeat(Count count, Element element) {
    const Scope list(*this);
    for (std::size_t done = 0;; ++done) {
      const Scope scope(*this);
      if (!goes_on(count, done)) return;
      element();
    }
  }

  const Recording& recording() const& { return recording_; }
  Recording recording() && { return std::move(recording_); }

 private:
  enum class Source { seed, choices, bytes };
  enum class Favor { nothing, small, edges };

  explicit Tape(Source source);
  template <typename Sample>
  std::uint64_t choose(std::uint64_t most, Sample sample);
  std::uint64_t entropy(std::uint64_t most);
  std::int64_t between(std::int64_t least, std::int64_t most, Favor favor);
  bool goes_on(Count count, std::size_t done);

  Source source_;
  std::uint64_t state_ = 0;
  Choices replayed_;
  ByteView bytes_;
  Recording recording_;
  int depth_ = 0;
};

}  // namespace plumbline
