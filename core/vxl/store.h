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
  Column operator[](std::size_t number) const {
    const std::size_t offset = offsets_[number];
    if (offset < file_.size()) [[likely]]
      return Column(file_.subspan(offset));
    return Column(ByteView(log_).subspan(offset - file_.size()));
  }

  void prefetch_offset(std::size_t number) const { __builtin_prefetch(&offsets_[number]); }
  void prefetch_column(std::size_t number) const { __builtin_prefetch((*this)[number].bytes_.data()); }

  std::optional<std::size_t> file_offset(std::size_t number) const;

  // A change is begun, its columns are staged, and it is committed. Until then, reads see none of it.
  void begin_change();
  [[nodiscard]] bool stage(std::size_t number, ByteView valid_column);  // False if there is no room.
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

  std::uint32_t offset_of_entry(std::size_t position) const {
    return static_cast<std::uint32_t>(file_.size() + position + sizeof(Entry));
  }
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
