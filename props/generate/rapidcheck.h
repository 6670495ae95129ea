// Tape generators as RapidCheck generators, for use in ordinary RapidCheck tests:
//
//   const Rect rect = *plumbline::as_gen([](Tape& tape) { return generate::rect(tape); });
#pragma once

#include <rapidcheck.h>

#include <memory>

#include "props/generate/shrink.h"

namespace plumbline {

template <typename Generate>
auto as_gen(Generate generate) {
  using T = std::invoke_result_t<Generate, Tape&>;
  struct Drawn {
    T value;
    Recording recording;
  };
  using Shared = std::shared_ptr<const Drawn>;
  const auto run = [generate](Tape tape) -> Shared {
    T value = generate(tape);
    return std::make_shared<Drawn>(Drawn{std::move(value), std::move(tape).recording()});
  };
  const auto simpler = [run](const Shared& drawn) {
    auto groups = rc::seq::range<std::size_t>(0, count_edit_groups(drawn->recording));
    auto edits = rc::seq::mapcat(std::move(groups), [drawn](std::size_t group) {
      return rc::seq::fromContainer(edit_group(drawn->recording, group));
    });
    auto results = rc::seq::map(
        std::move(edits), [run](Choices choices) { return run(Tape::from_choices(std::move(choices))); });
    return rc::seq::filter(std::move(results), [drawn](const Shared& result) {
      return is_simpler(result->recording.choices, drawn->recording.choices);
    });
  };
  return rc::Gen<T>([=](const rc::Random& random, int /*size*/) {
    return rc::shrinkable::map(
        rc::shrinkable::shrinkRecur(run(Tape::from_seed(rc::Random(random).next())), simpler),
        [](const Shared& drawn) { return drawn->value; });
  });
}

}  // namespace plumbline
