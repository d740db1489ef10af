#pragma once

#include "tests/support/scripted_server.h"

// A scripted model whose accuracy depends on what it is shown. Its questions are of four kinds, by their number:
// sums, which it always gets right; areas and speeds, which it gets right if an example is of that kind, and else only
// for every third number; and leftovers, which it gets right only if its instructions speak of a remainder.
namespace pal::test::pupil {

QString question(int number);
/// A CSV file of the questions from `first` to `last`, with their labels.
QString dataset(int first, int last);

/// The number of the question that is asked; 0 in a request for advice.
int askedIn(const ReceivedRequest& request);
/// A program, or prose if it is told to work step by step.
Response reply(const ReceivedRequest& request);

} // namespace pal::test::pupil
