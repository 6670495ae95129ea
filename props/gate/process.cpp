#include "props/gate/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "props/gate/interrupt.h"
#include "props/gate/protocol.h"

namespace plumbline {
namespace {

constexpr std::size_t most_log_bytes = 4000;
constexpr int pipe_bytes = 1 << 20;

// How soon an interrupt is noticed, or the end of a child whose own children keep its pipes open.
constexpr Seconds longest_wait{0.05};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
  }

  Descriptor read_end, write_end;
};

Descriptor without_blocking(Descriptor end) {
  fcntl(end.number(), F_SETFL, O_NONBLOCK);
  fcntl(end.number(), F_SETPIPE_SZ, pipe_bytes);
  return end;
}

// Runs in the forked child. A group of its own lets the gate kill all that it starts, and the death signal
// covers a gate that is itself killed. Shrinking a crash repeats it many times, so it leaves no core dumps.
[[noreturn]] void become(char* const* argv, const std::array<int, 3>& streams, int report) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  for (int number = 0; number < 3; ++number) {
    dup2(streams[number], number);
    fcntl(number, F_SETFD, 0);  // If the gate has no standard input, a pipe had this number already.
  }
  execvp(argv[0], argv);
  const int error = errno;
  _exit(write(report, &error, sizeof error) > 0 ? 127 : 126);
}

// Appends what can be read at once, and closes the pipe at its end. False if nothing came.
bool read_some(Descriptor& pipe, std::string& text) {
  if (!pipe) return false;
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  if (count == 0) pipe.close();
  return count > 0;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command) {
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  Pipe in, out, err, report;
  pid_ = fork();
  if (pid_ == 0) {
    become(argv.data(), {in.read_end.number(), out.write_end.number(), err.write_end.number()},
           report.write_end.number());
  }
  int error = errno;
  report.write_end.close();
  if (pid_ < 0 || read(report.read_end.number(), &error, sizeof error) > 0) {
    if (pid_ > 0) waitpid(pid_, nullptr, 0);
    throw std::runtime_error(
        fmt::format("cannot start the adapter {}: {}\nName a program on the PATH or an executable file, as "
                    "in `-- ./adapter` or "
                    "`-- python3 adapter.py`.",
                    command[0], std::strerror(error)));
  }
  stdin_ = without_blocking(std::move(in.write_end));
  stdout_ = without_blocking(std::move(out.read_end));
  stderr_ = without_blocking(std::move(err.read_end));
}

// The child is reaped only here, so its group's number cannot have passed to a stranger.
ChildProcess::~ChildProcess() {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void ChildProcess::flush() {
  if (stdin_ && input_sent_ < input_.size()) {
    const ssize_t count = write(stdin_.number(), &input_[input_sent_], input_.size() - input_sent_);
    if (count > 0) input_sent_ += static_cast<std::size_t>(count);
    if (count < 0 && errno == EPIPE) stdin_.close();
  }
  if (2 * input_sent_ >= input_.size()) input_.erase(0, std::exchange(input_sent_, 0));
}

bool ChildProcess::has_unread_input() const {
  int unread = 0;
  return !stdin_ || (ioctl(stdin_.number(), FIONREAD, &unread) == 0 && unread > 0);
}

bool ChildProcess::read_output() {
  output_.erase(0, line_start_);
  searched_ -= std::exchange(line_start_, 0);
  if (output_.size() > most_line_bytes) {
    throw ProtocolError(
        fmt::format("the adapter flooded standard output: over {} MiB without a newline\n"
                    "End each reply with a newline, and stop a list of cells at `limit`.",
                    most_line_bytes >> 20));
  }
  return read_some(stdout_, output_);
}

// Bounded, so that a child that floods standard error cannot keep the gate from its deadline.
void ChildProcess::read_log() {
  for (int reads = 0; reads < 32 && read_some(stderr_, log_); ++reads) {
    if (log_.size() > most_log_bytes) log_.replace(0, log_.size() - most_log_bytes, "...");
  }
}

void ChildProcess::exchange(Seconds timeout) {
  throw_if_interrupted();
  flush();
  std::array<pollfd, 3> pipes{{{input_.empty() ? -1 : stdin_.number(), POLLOUT, 0},
                               {stdout_.number(), POLLIN, 0},
                               {stderr_.number(), POLLIN, 0}}};
  poll(pipes.data(), pipes.size(), static_cast<int>(1000 * std::min(timeout, longest_wait).count()) + 1);
  if (pipes[2].revents != 0) read_log();
  if (pipes[1].revents != 0) {
    read_output();
  } else if (ending() && !read_output()) {
    stdout_.close();
  }
}

std::optional<std::string_view> ChildProcess::read_line(Seconds timeout) {
  std::optional<Clock::time_point> start;
  while (true) {
    const std::size_t end = output_.find('\n', searched_);
    searched_ = end == std::string::npos ? output_.size() : end + 1;
    if (end != std::string::npos) {
      const std::size_t begin = std::exchange(line_start_, end + 1);
      return std::string_view(output_).substr(begin, end - begin);
    }
    if (!start) start = Clock::now();
    const Seconds left = timeout - (Clock::now() - *start);
    if (!stdout_ || left.count() <= 0) return std::nullopt;
    exchange(left);
  }
}

std::optional<std::string> ChildProcess::ending() const {
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was killed by signal {} ({})", info.si_status, strsignal(info.si_status));
}

std::optional<std::string> ChildProcess::wait(Seconds timeout) {
  const auto start = Clock::now();
  while (!ending() && Clock::now() - start < timeout && !is_interrupted()) {
    read_log();
    usleep(200);
  }
  return ending();
}

std::string ChildProcess::take_log() {
  read_log();
  return std::exchange(log_, {});
}

}  // namespace plumbline
