#include "core/vxl/store.h"

namespace plumbline::vxl {

ColumnStore::ColumnStore(ByteView file, ColumnIndex index, std::size_t most_bytes)
    : file_(file),
      offsets_(std::move(index.offsets)),
      body_start_(offsets_.front()),
      body_end_(index.end),
      most_bytes_(most_bytes) {
  offsets_.shrink_to_fit();
}

std::optional<std::size_t> ColumnStore::file_offset(std::size_t number) const {
  if (offsets_[number] >= file_.size()) return std::nullopt;
  return offsets_[number];
}

void ColumnStore::begin_change() {
  // Sweeping only once the log has quadrupled keeps both its size and the work in proportion. A change
  // that was given up may have lacked room, so the next one gets all there is.
  if (committed_ > 4 * last_live_ || staged_ != committed_) drop_replaced_entries();
  staged_ = committed_;
}

bool ColumnStore::stage(std::size_t number, ByteView valid_column) {
  const std::size_t end = staged_ + sizeof(Entry) + valid_column.size();
  if (file_.size() + end > most_bytes_) return false;
  if (end > log_.size()) {
    // Fresh memory is the dearest part of an edit, so touch it only as it is needed, and seldom move it.
    const std::size_t size = end + 4096;
    if (size > log_.capacity()) log_.reserve(4 * size);
    log_.resize(size);
  }
  store(log_, staged_,
        Entry{static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(valid_column.size())});
  std::ranges::copy(valid_column, std::span(log_).subspan(staged_ + sizeof(Entry)).begin());
  staged_ = end;
  return true;
}

void ColumnStore::commit() {
  while (committed_ < staged_) {
    const auto entry = load_validated<Entry>(log_, committed_);
    offsets_[entry.number] = offset_of_entry(committed_);
    committed_ += sizeof(Entry) + entry.length;
  }
}

void ColumnStore::drop_replaced_entries() {
  std::size_t kept = 0;
  for (std::size_t position = 0; position < committed_;) {
    const auto entry = load_validated<Entry>(log_, position);
    const std::size_t size = sizeof(Entry) + entry.length;
    if (offsets_[entry.number] == offset_of_entry(position)) {
      std::memmove(&log_[kept], &log_[position], size);
      offsets_[entry.number] = offset_of_entry(kept);
      kept += size;
    }
    position += size;
  }
  committed_ = last_live_ = kept;
}

Bytes ColumnStore::save() const {
  if (committed_ == 0) return {file_.begin(), file_.end()};
  Bytes out;
  out.reserve(file_.size() + committed_);
  // Columns that still lie side by side in the file are copied together.
  ByteView pending = file_.first(body_start_);
  const auto add = [&](ByteView bytes) {
    if (bytes.data() == std::to_address(pending.end())) {
      pending = {pending.data(), pending.size() + bytes.size()};
    } else {
      append_bytes(out, std::exchange(pending, bytes));
    }
  };
  for (std::size_t number = 0; number < offsets_.size(); ++number) add((*this)[number].bytes());
  add(file_.subspan(body_end_));
  append_bytes(out, pending);
  return out;
}

}  // namespace plumbline::vxl
