#pragma once

#include "core/answer/grade.h"
#include "core/base/result.h"
#include "core/dataset/row.h"

#include <QCoroTask>

#include <stop_token>

namespace pal {

class Sandbox;

/// Grades with the user's `def check(answer, target)`, run in the sandbox. It may also name `targets`, `question` and
/// `inputs` as parameters. It returns a bool, or a bool and a reason; a failed assert is a wrong answer.
/// An error means that the check failed, and says nothing about the answer.
QCoro::Task<Result<Grade>> gradeWithCheck(Sandbox& sandbox, QString source, QString answer, Row row,
                                          std::stop_token stop = {});

/// Runs the source without calling check(), so that a mistake in it shows before a run is paid for.
QCoro::Task<Result<>> tryCheck(Sandbox& sandbox, QString source, std::stop_token stop = {});

} // namespace pal
