// Finding the maps, GFF files and containers at a path: in folders, and inside containers.
#pragma once

#include <functional>

#include "core/gff/container.h"
#include "props/io/formats.h"

namespace plumbline {

// Lasts only for the call that it is passed to.
struct GameFile {
  const std::string& path;  // A member's goes on from its container's: a.sav/m01.sav/m01.git.
  ByteView bytes;           // Of a large file of another format, only the start.
  Format format;
  bool is_named = false;  // By the caller, rather than found in a folder or container.

  // For a container: the number of its members, which are visited next, or why they cannot be read.
  std::size_t members = 0;
  std::optional<Problem> error;
};

struct GameFileVisitor {
  std::function<void(const GameFile&)> found;
  std::function<void(const std::string& path, const std::string& message)> unreadable;
};

// Visits every file, in order of name, and goes on after one that cannot be read. Links to folders are
// followed only when they are named.
void visit_game_files(const std::string& path, const GameFileVisitor& visitor);

// Like read_file, but also takes the path of a member.
Bytes read_file_or_member(const std::string& path);

}  // namespace plumbline
