// One life of an adapter process, from its greeting to its end: requests out, replies in, and the files
// that go with them.
#pragma once

#include <deque>

#include "props/checks/case.h"
#include "props/checks/claims.h"
#include "props/gate/process.h"
#include "props/gate/protocol.h"
#include "props/io/files.h"

namespace plumbline {

struct UnflushedReply : ProtocolError {
  UnflushedReply()
      : ProtocolError(
            "the adapter answered only once its input had ended\n"
            "Read one line at a time, and flush standard output before waiting for the next.") {}
};

class Connection {
 public:
  // Starts the adapter and greets it. Throws ProtocolError, with the cause and the fix, if that goes wrong.
  Connection(const std::vector<std::string>& command, Seconds timeout);

  const Claims& claims() const { return claims_; }

  // Returns the bytes that the request and its files take.
  std::size_t send(const Call& call);
  // The reply to the oldest request, or a crash or a hang, which ends the connection's use.
  Reply receive(Seconds timeout);

  // Ends the input, which makes an adapter exit and so empty its buffers, and says whether a line then comes.
  bool answers_once_input_ends(Seconds timeout);

  std::string take_log() { return process_.take_log(); }
  // Ends the input and gives the adapter a moment to exit by itself, so that it can write its coverage.
  void finish();

 private:
  class ScratchFile;
  struct Request {
    std::shared_ptr<ScratchFile> input, output;
  };

  void greet(Seconds timeout);
  std::shared_ptr<ScratchFile> scratch_file();
  Reply explain_silence(Seconds timeout);

  std::optional<TemporaryFolder> folder_;  // Outlives the process, which may still be writing in it.
  ChildProcess process_;
  Claims claims_;
  std::deque<Request> requests_;
  std::int64_t next_id_ = 0;
  std::size_t files_made_ = 0;
  std::size_t unflushed_ = 0;
  Value last_contents_;
  std::shared_ptr<ScratchFile> last_input_;
};

}  // namespace plumbline
