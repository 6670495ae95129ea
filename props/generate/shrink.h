// Shrinking: editing a tape until no simpler one makes a case that fails.
#pragma once

#include <functional>
#include <optional>

#include "props/generate/tape.h"

namespace plumbline {

// Shorter, or as long and lexically smaller. Accepting only simpler tapes is what makes shrinking end.
bool is_simpler(const Choices& a, const Choices& b);

// The edits worth trying come in groups, the boldest first, so that a caller can make them as needed.
std::size_t count_edit_groups(const Recording& recording);
std::vector<Choices> edit_group(const Recording& recording, std::size_t index);

// Runs the generator on the choices. Gives what it read, if that is simpler than the best so far and its
// case still fails.
using Attempt = std::function<std::optional<Recording>(Choices candidate, const Choices& best)>;

// Edits until nothing helps or `may_go_on` says to stop.
Recording shrink(Recording failing, const Attempt& attempt, const std::function<bool()>& may_go_on);

// The same for a generator and a test of its values.
template <typename Generate, typename Fails>
Recording shrink_with(Recording failing, Generate generate, Fails fails,
                      const std::function<bool()>& may_go_on) {
  const auto attempt = [&](Choices candidate, const Choices& best) -> std::optional<Recording> {
    Tape tape = Tape::from_choices(std::move(candidate));
    const auto value = generate(tape);
    if (!is_simpler(tape.recording().choices, best) || !fails(value)) return std::nullopt;
    return std::move(tape).recording();
  };
  return shrink(std::move(failing), attempt, may_go_on);
}

}  // namespace plumbline
