#include "props/gate/subject.h"

#include <deque>

namespace plumbline {
namespace {

class LocalSubject : public Subject {
 public:
  explicit LocalSubject(Adapter adapter) : adapter_(std::move(adapter)) {}

  const Claims& claims() const override { return adapter_.claims; }
  bool has_room() const override { return replies_.empty(); }
  void send(const Call& call) override { replies_.push_back(adapter_.answer(call)); }
  Reply receive() override {
    Reply reply = std::move(replies_.front());
    replies_.pop_front();
    return reply;
  }
  void restart() override { replies_.clear(); }

 private:
  Adapter adapter_;
  std::deque<Reply> replies_;
};

}  // namespace

std::vector<Reply> Subject::ask(std::span<const Call> calls) {
  std::vector<Reply> replies;
  for (std::size_t sent = 0; replies.size() < calls.size();) {
    while (sent < calls.size() && (sent == replies.size() || has_room())) send(calls[sent++]);
    if (replies.emplace_back(receive()).is_fatal()) {
      restart();
      break;
    }
  }
  return replies;
}

MakeSubject in_process(Adapter adapter) {
  return [adapter = std::move(adapter)] { return std::make_unique<LocalSubject>(adapter); };
}

}  // namespace plumbline
