#pragma once

#include "app/cli/options.h"
#include "core/teach/lesson.h"

namespace pal::cli {

struct AskOptions {
    std::vector<std::string> templates;
    bool compare = false;
    bool bigger = false;
    std::string html;
    std::string lesson;
};

Status ask(const Options& options, const AskOptions& asked);
/// Lists the lessons, prints one, or makes a page of it.
Status lessons(const Options& options, const std::string& html);

/// One template's solution of a question.
struct Answered {
    QString templateName;
    Problem problem;
    Solution solution;
};

/// Solves the exhibits at once, by `model` or else from their recordings.
QList<Answered> solveAll(const QList<Exhibit>& exhibits, const std::shared_ptr<Model>& model, Sandbox& sandbox,
                         const SolveListener& listener = {});
/// Each one's attempts on standard error, and then a table of their answers on standard output.
void printSideBySide(const QList<Answered>& all);
/// As `ask --json` gives them.
void writeJson(const QList<Answered>& all);

Result<> writeHandout(const Lesson& lesson, const std::string& path, Sandbox& sandbox);

} // namespace pal::cli
