#include "core/vxl/store.h"

namespace plumbline::vxl {

ColumnStore::ColumnStore(ByteView file, ColumnIndex index, std::size_t most_bytes)
    : file_(file),
      offsets_(std::move(index.offsets)),
      body_start_(offsets_.front()),
      body_end_(index.end),
      most_bytes_(most_bytes) {
  if (offsets_.capacity() == offsets_.size()) return;
  Offsets exact(offsets_.size());  // Several times faster than shrink_to_fit, which copies one by one.
  std::copy(offsets_.begin(), offsets_.end(), exact.begin());
  offsets_ = std::move(exact);
}

std::optional<std::size_t> ColumnStore::file_offset(std::size_t number) const {
  if (offsets_[number] >= file_.size()) return std::nullopt;
  return offsets_[number];
}

void ColumnStore::begin_change() {
  // Sweeping once the log has quadrupled keeps both its size and the work in proportion. Near the limit it is
  // swept every time, so that replaced columns do not take up the room.
  const bool half_full = 2 * committed_ > most_bytes_ - file_.size();
  if (committed_ > 4 * last_live_ || half_full) drop_replaced_entries();
  staged_ = committed_;
}

// Fresh memory is the dearest part of an edit, so it is touched only as it is needed, and seldom moved.
void ColumnStore::grow_log(std::size_t needed) {
  const std::size_t size = needed + 4096;
  if (size > log_.capacity()) log_.reserve(4 * size);
  log_.resize(size);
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
  append_bytes(out, file_.first(body_start_));
  const auto is_rewritten = [&](std::size_t offset) { return offset >= file_.size(); };
  for (auto next = offsets_.begin(); next != offsets_.end();) {
    // A stretch of columns that no edit rewrote still lies in one piece.
    const auto first = next;
    next = is_rewritten(*first) ? first + 1 : std::find_if(first, offsets_.end(), is_rewritten);
    const std::size_t size = next[-1] - *first + at_offset(next[-1]).length();
    append_bytes(out, at_offset(*first).bytes_.first(size));
  }
  append_bytes(out, file_.subspan(body_end_));
  return out;
}

}  // namespace plumbline::vxl
