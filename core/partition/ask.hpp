#pragma once

#include <vector>

#include "core/base/communicator.hpp"

namespace sprue::partition {

/// Collective. Puts `questions[k]` to the rank `asked[k]`, and returns the answers in the same order.
/// `answer_all` turns the list of questions that reach a rank into a list of numbers.
template <class Question, class Answerer>
std::vector<GlobalIndex> ask(const Communicator& comm, const std::vector<Question>& questions,
                             const std::vector<int>& asked, const Answerer& answer_all) {
  std::vector<std::vector<Question>> outgoing(comm.size());
  for (std::size_t k = 0; k < questions.size(); ++k) outgoing[asked[k]].push_back(questions[k]);
  const std::vector<std::vector<Question>> incoming = comm.exchange(outgoing);

  std::vector<Question> all;
  for (const std::vector<Question>& from_one : incoming) all.insert(all.end(), from_one.begin(), from_one.end());
  const std::vector<GlobalIndex> answers = answer_all(all);
  std::vector<std::vector<GlobalIndex>> replies(comm.size());
  auto next = answers.begin();
  for (int rank = 0; rank < comm.size(); ++rank) {
    replies[rank].assign(next, next + count_of(incoming[rank]));
    next += count_of(incoming[rank]);
  }

  replies = comm.exchange(replies);
  std::vector<Index> taken(comm.size());
  std::vector<GlobalIndex> in_order(questions.size());
  for (std::size_t k = 0; k < questions.size(); ++k) in_order[k] = replies[asked[k]][taken[asked[k]]++];
  return in_order;
}

}  // namespace sprue::partition
