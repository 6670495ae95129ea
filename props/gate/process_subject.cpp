// A subject in a child process: keeps its pipeline full, and finds out which call it died of.
#include <fmt/core.h>

#include <deque>

#include "props/gate/connection.h"
#include "props/gate/protocol.h"
#include "props/gate/subject.h"

namespace plumbline {
namespace {

constexpr std::size_t most_bytes_in_flight = std::size_t{1} << 20;
constexpr std::size_t most_history_calls = 4096;
constexpr std::size_t most_history_bytes = std::size_t{32} << 20;
// A busy machine can hold up a sound call for a good part of this.
constexpr Seconds least_patience{0.25};

// Calls in the order sent, with the bytes that they took.
class CallQueue {
 public:
  struct Entry {
    Call call;
    std::size_t bytes = 0;
  };

  std::size_t size() const { return entries_.size(); }
  std::size_t bytes() const { return bytes_; }

  void push(Entry entry) { bytes_ += entries_.emplace_back(std::move(entry)).bytes; }
  Entry pop() {
    Entry entry = std::move(entries_.front());
    entries_.pop_front();
    bytes_ -= entry.bytes;
    return entry;
  }

  std::vector<Call> calls() const {
    std::vector<Call> calls(entries_.size());
    std::ranges::transform(entries_, calls.begin(), &Entry::call);
    return calls;
  }

 private:
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

class ProcessSubject : public Subject {
 public:
  ProcessSubject(std::vector<std::string> command, Transport transport)
      : command_(std::move(command)),
        transport_(transport),
        connection_(std::in_place, command_, transport.timeout),
        claims_(connection_->claims()) {}

  ~ProcessSubject() override {
    if (connection_) connection_->finish();
  }

  const Claims& claims() const override { return claims_; }

  bool has_room() const override {
    return recovered_.empty() && pending_.size() < transport_.in_flight &&
           pending_.bytes() < most_bytes_in_flight;
  }

  void send(const Call& call) override { pending_.push({call, connection().send(call)}); }

  Reply receive() override {
    if (recovered_.empty()) {
      const bool was_alone = pending_.size() == 1;
      Reply reply = receive_next();
      if (!reply.is_fatal() || was_alone) return reply;
      recover(reply);
    }
    Reply reply = std::move(recovered_.front());
    recovered_.pop_front();
    return reply;
  }

  void restart() override {
    disconnect();
    pending_ = history_ = {};
    recovered_.clear();
  }

  std::vector<Call> history() const override { return history_.calls(); }
  std::string take_log() override {
    return connection_ ? connection_->take_log() : std::exchange(last_log_, {});
  }
  void set_patience(double fraction) override { patience_ = fraction; }

 private:
  Connection& connection() {
    try {
      return connection_ ? *connection_ : connection_.emplace(command_, transport_.timeout);
    } catch (const ProtocolError& error) {
      throw ProtocolError(
          fmt::format("the adapter did not start again\nIt is killed and restarted after any failure, so it "
                      "must get over "
                      "what it left behind, such as a lock file.\nThis time, {}",
                      error.what()));
    }
  }
  Seconds timeout() const {
    return std::min(transport_.timeout, std::max(transport_.timeout * patience_, least_patience));
  }

  void disconnect() {
    if (connection_) last_log_ = connection_->take_log();
    connection_.reset();
  }

  Reply receive_next() {
    Reply reply;
    try {
      reply = connection().receive(timeout());
    } catch (const ProtocolError& error) {
      throw ProtocolError(error.what() + ("\nThe request was for " + pending_.pop().call.op + "."));
    }
    if (reply.is_fatal() && pending_.size() > 1) return reply;
    if (reply.kind == Reply::Kind::hang && patience_ == 1) rule_out_an_unflushed_reply();
    history_.push(pending_.pop());
    while (history_.size() > most_history_calls || history_.bytes() > most_history_bytes) history_.pop();
    return reply;
  }

  // A call might finish just as the input ends. But on a second process, one that is slow would not be quick,
  // and one that was only held up would not wait for the end.
  void rule_out_an_unflushed_reply() {
    if (!connection().answers_once_input_ends(std::min(timeout() / 2, Seconds(0.5)))) return;
    Connection second(command_, timeout());
    second.send(pending_.calls().front());
    if (second.receive(timeout() / 4).kind != Reply::Kind::hang) return;
    if (second.answers_once_input_ends(timeout() / 2)) throw UnflushedReply();
  }

  // An adapter may hold finished replies in its buffer, so any call in flight may have killed it. A new
  // process gets them one at a time.
  void recover(const Reply& fatal) {
    CallQueue suspects = pending_;
    CallQueue before = history_;
    restart();
    std::string log = last_log_;
    try {
      connection();
    } catch (const ProtocolError& error) {
      throw ProtocolError(fmt::format("during {}, {}\n{}Then {}", suspects.pop().call.op,
                                      fatal.value.string(), log.empty() ? "" : "Its standard error:\n" + log,
                                      error.what()));
    }
    const auto start = Clock::now();
    while (suspects.size() > 0) {
      CallQueue::Entry suspect = suspects.pop();
      send(suspect.call);
      if (recovered_.emplace_back(receive_next()).is_fatal()) return;
      before.push(std::move(suspect));
    }
    // No call hung: together they were just too slow for an adapter that flushes only when it runs dry.
    if (fatal.kind == Reply::Kind::hang && Clock::now() - start > timeout() / 2) {
      transport_.in_flight = std::max<std::size_t>(recovered_.size() / 8, 1);
      return;
    }
    // It did not happen again, so the first process's last words are all that there is to go on.
    disconnect();
    last_log_ = std::move(log);
    recovered_ = {fatal};
    history_ = std::move(before);
  }

  std::vector<std::string> command_;
  Transport transport_;
  std::optional<Connection> connection_;
  Claims claims_;
  CallQueue pending_, history_;
  std::deque<Reply> recovered_;
  std::string last_log_;
  double patience_ = 1;
};

}  // namespace

MakeSubject child_process(std::vector<std::string> command, Transport transport) {
  return [command = std::move(command), transport] {
    return std::make_unique<ProcessSubject>(command, transport);
  };
}

}  // namespace plumbline
