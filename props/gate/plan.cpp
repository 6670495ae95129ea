#include "props/gate/plan.h"

#include <fmt/core.h>

#include <numeric>

namespace plumbline {

Plan::Plan(const Check& check, const Claims& claims, const RunOptions& options)
    : check_(check), claims_(claims), options_(options), seed_(mix(options.seed, fnv1a(bytes_of(check.id)))) {
  const std::size_t wanted = options.cases.value_or(check.default_cases(claims));
  if (check.from_file && !asks_itself(check, options)) files_ = options.files.size();
  if (can_generate()) generated_ = wanted;
  if (!check.listing) return;
  const bool is_recorded = check.listing->origin == Listing::Origin::recorded;
  if (asks_itself(check, options) && !is_recorded) return;
  listing_size_ = check.listing->size();
  const bool is_whole =
      options.is_exhaustive || (is_recorded && !options.cases) || (options.time && !options.cases);
  listed_ = is_whole ? listing_size_ : std::min(listing_size_, wanted);
  // A stride that shares no factor with the size visits every case once, and spreads any sample evenly.
  if (listed_ < listing_size_ || options.time) stride_ = listing_size_ * 618 / 1000 + 1;
  while (std::gcd(stride_, listing_size_) > 1 && listing_size_ > 0) ++stride_;
}

bool Plan::can_generate() const { return check_.generate && !asks_itself(check_, options_); }

std::size_t Plan::size() const {
  return options_.time && !options_.cases && can_generate() ? SIZE_MAX : default_size();
}

Plan::Item Plan::item(std::size_t index) const {
  if (index < files_) return {Source::file, index};
  index -= files_;
  if (index < generated_) return {Source::generator, index};
  if (index >= generated_ + listed_) return {Source::generator, index - listed_};
  const __uint128_t first = stride_ == 1 ? 0 : seed_;
  return {Source::listing,
          static_cast<std::size_t>((first + __uint128_t{stride_} * (index - generated_)) % listing_size_)};
}

bool Plan::covers_listing(std::size_t items_done) const {
  return listed_ > 0 && listed_ == listing_size_ && items_done >= default_size() && options_.shards == 1;
}

Tape Plan::tape(Item item) const { return Tape::from_seed(mix(seed_, item.number)); }

std::vector<Case> Plan::cases(Item item) const {
  if (item.source == Source::file) return check_.from_file(options_.files[item.number].contents, claims_);
  std::vector<Case> one;
  if (item.source == Source::listing) {
    one.push_back(check_.listing->at(item.number));
  } else {
    Tape choices = tape(item);
    one.push_back(check_.generate(choices, claims_));
  }
  return one;
}

std::string Plan::origin(Item item) const {
  if (item.source == Source::file) return "from " + options_.files[item.number].path;
  if (item.source == Source::generator)
    return fmt::format("generated case {} of seed {}", item.number + 1, options_.seed);
  const bool is_recorded = check_.listing->origin == Listing::Origin::recorded;
  return fmt::format("case {} of those {} {}", item.number + 1, is_recorded ? "recorded from" : "covering",
                     check_.listing->over);
}

}  // namespace plumbline
