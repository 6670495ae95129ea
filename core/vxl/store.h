// Where a map's columns live: in the file as it was loaded, and in a log of those rewritten since.
#pragma once

#include "core/vxl/column.h"
#include "core/vxl/index.h"

namespace plumbline::vxl {

class ColumnStore {
 public:
  // `index` must have been made from `file`. The file and the log together stay within `most_bytes`.
  ColumnStore(ByteView file, ColumnIndex index, std::size_t most_bytes);

  // Columns are numbered in file order.
  Column operator[](std::size_t number) const { return at_offset(offsets_[number]); }

  // Hints, for any numbers, that one column will be read later and another soon. Left as a call, GCC would
  // drop this for having no effect.
  [[gnu::always_inline]] void prefetch(std::size_t later, std::size_t soon) const {
    const std::size_t last = offsets_.size() - 1;
    __builtin_prefetch(&offsets_[std::min(later, last)]);
    if (const auto head = slice((*this)[std::min(soon, last)].bytes_, 0, 32)) {
      __builtin_prefetch(&head->front());
      __builtin_prefetch(&head->back());
    }
  }

  std::optional<std::size_t> file_offset(std::size_t number) const;

  // A change is begun, its columns are staged, and it is committed. Until then, reads see none of it. To
  // stage a column, write it into `space`, which ends the life of every Column. Staging fails past the limit
  // in bytes.
  void begin_change();
  std::span<std::uint8_t> space(std::size_t bytes) {
    const std::size_t start = staged_ + sizeof(Entry);
    if (start + bytes > log_.size()) grow_log(start + bytes);
    return std::span(log_).subspan(start, bytes);
  }
  [[nodiscard]] bool stage(std::size_t number, std::size_t length) {
    store(log_, staged_, Entry{static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(length)});
    staged_ += sizeof(Entry) + length;
    return file_.size() + staged_ <= most_bytes_;
  }
  void commit();

  // The file, with each column as it now stands.
  Bytes save() const;

  // What is held besides the file.
  std::size_t memory_bytes() const { return offsets_.capacity() * sizeof(std::uint32_t) + log_.size(); }

 private:
  // In the log, this comes before each column.
  struct Entry {
    std::uint32_t number;
    std::uint32_t length;
  };

  Column at_offset(std::size_t offset) const {
    if (offset < file_.size()) [[likely]] {
      return Column(file_.subspan(offset));
    }
    return Column(ByteView(log_).subspan(offset - file_.size()));
  }
  std::uint32_t offset_of_entry(std::size_t position) const {
    return static_cast<std::uint32_t>(file_.size() + position + sizeof(Entry));
  }
  void grow_log(std::size_t needed);
  void drop_replaced_entries();

  ByteView file_;
  Offsets offsets_;  // Those past the file's end are in the log.
  std::size_t body_start_;
  std::size_t body_end_;
  std::size_t most_bytes_;
  Bytes log_;                  // Only grows; the part in use ends at `staged_`.
  std::size_t committed_ = 0;  // Where the entries of the current change start.
  std::size_t staged_ = 0;
  std::size_t last_live_ = 0;  // What was left the last time that replaced entries were dropped.
};

}  // namespace plumbline::vxl
