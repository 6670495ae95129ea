#include "props/gate/connection.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <system_error>

#include "props/checks/table.h"
#include "props/gate/protocol.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

// Often enough that the adapter never waits for work, and seldom enough that system calls cost little.
constexpr std::size_t requests_per_write = 32;

// An adapter that has not yet read its greeting may still be loading, or being built by `cargo run`.
constexpr int timeouts_for_starting = 6;
constexpr Seconds look_at_input_every{0.05};

}  // namespace

// Names are never reused, so an adapter may cache a map by its path.
class Connection::ScratchFile {
 public:
  explicit ScratchFile(std::string path) : path_(std::move(path)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { unlink(path_.c_str()); }

  const std::string& path() const { return path_; }

  void fill(ByteView contents) const {
    Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (file && write_all(file.number(), contents) && file.close()) return;
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
  }

 private:
  std::string path_;
};

Connection::Connection(const std::vector<std::string>& command, Seconds timeout) : process_(command) {
  try {
    greet(timeout);
  } catch (const ProtocolError& error) {
    const std::string log = process_.take_log();
    throw ProtocolError(error.what() + (log.empty() ? "" : "\nIts standard error:\n" + log));
  }
}

void Connection::greet(Seconds timeout) {
  append_request(process_.input(), next_id_++, {"hello", object({{"protocol", protocol_version}})});
  std::optional<std::string_view> line;
  bool is_starting = true;
  // The timeout for the answer runs from when the greeting is read.
  const auto start = Clock::now();
  for (auto last_unread = start; !line && !process_.has_output_ended();) {
    line = process_.read_line(look_at_input_every);
    const auto now = Clock::now();
    if (is_starting) last_unread = now;
    is_starting = process_.has_unread_input();
    if (is_starting ? now - start > timeout * timeouts_for_starting : now - last_unread > timeout) break;
  }
  if (!line) {
    const Reply silence = explain_silence(is_starting ? timeout * timeouts_for_starting : timeout);
    const std::string if_slow =
        silence.kind == Reply::Kind::hang ? " If it is slow to start, raise --timeout." : "";
    if (answers_once_input_ends(std::min(timeout, Seconds(2))))
      throw ProtocolError(UnflushedReply().what() + if_slow);
    throw ProtocolError(fmt::format(
        "before it answered hello, {}\n{}{}", silence.value.string(),
        is_starting && silence.kind == Reply::Kind::hang
            ? "It never read standard input, where requests arrive."
            : "An adapter keeps running, and answers each line of standard input until that ends.",
        if_slow));
  }
  const Reply reply = parse_reply(*line, 0);
  if (reply.kind != Reply::Kind::ok) {
    throw ProtocolError(
        fmt::format("the adapter declined hello: {}\n"
                    R"(Answer it with {{"id":0,"ok":{{"name":"mylib","ops":["rect.contains"]}}}}.)",
                    brief_json(reply.value)));
  }
  claims_ = parse_greeting(reply.value);
}

std::shared_ptr<Connection::ScratchFile> Connection::scratch_file() {
  if (!folder_) folder_.emplace();
  return std::make_shared<ScratchFile>(*folder_ / fmt::format("{}.vxl", files_made_++));
}

std::size_t Connection::send(const Call& call) {
  Request& request = requests_.emplace_back();
  std::size_t file_bytes = 0;
  Value args = convert_paths(call.args, [&](const Value& contents) {
    if (contents != last_contents_) {
      last_input_ = scratch_file();
      last_input_->fill(contents.bytes());
      last_contents_ = contents;
    }
    request.input = last_input_;
    file_bytes = contents.bytes().size();
    return Value(last_input_->path());
  });
  if (request.input && operation_named(call.op).saves_file()) {
    request.output = scratch_file();
    args = args.with("out", request.output->path());
  }
  const std::size_t before = process_.input().size();
  append_request(process_.input(), next_id_++, {call.op, std::move(args)});
  const std::size_t size = process_.input().size() - before + file_bytes;
  if (++unflushed_ == requests_per_write || size > 4096) {
    process_.flush();
    unflushed_ = 0;
  }
  return size;
}

Reply Connection::receive(Seconds timeout) {
  const auto line = process_.read_line(timeout);
  if (!line) return explain_silence(timeout);
  Reply reply = parse_reply(*line, next_id_ - std::ssize(requests_));
  const Request request = std::move(requests_.front());
  requests_.pop_front();
  if (!request.output || reply.kind != Reply::Kind::ok) return reply;
  if (access(request.output->path().c_str(), F_OK) != 0)
    return Reply::error("it answered ok, but saved no file at `out`");
  return read_file(request.output->path());
}

Reply Connection::explain_silence(Seconds timeout) {
  if (process_.has_output_ended()) {
    return Reply::crash("the adapter " + process_.wait(Seconds(2)).value_or("closed its standard output"));
  }
  // With more in flight, a full buffer may have been written out just short of a newline.
  if (requests_.size() <= 1 && process_.unfinished_line().ends_with('}')) {
    throw ProtocolError(fmt::format("the adapter did not end its line: {}\nWrite a newline after each reply.",
                                    brief_json(process_.unfinished_line())));
  }
  return Reply::hang(fmt::format("the adapter gave no answer within {:g} s", timeout.count()));
}

bool Connection::answers_once_input_ends(Seconds timeout) {
  process_.close_input();
  return process_.read_line(timeout).has_value();
}

void Connection::finish() {
  process_.close_input();
  if (requests_.empty()) process_.wait(Seconds(1));
}

}  // namespace plumbline
