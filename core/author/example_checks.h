#pragma once

#include "core/author/flaw.h"
#include "core/prompt/examples.h"
#include "core/prompt/template.h"
#include "core/sandbox/sandbox.h"

// Examples as tests.
namespace pal {

/// An observation that a ReAct example states wrongly.
struct Misquote {
    LineRange lines; ///< In its reply.
    QString real;
};

/// What came of treating an example's reply as a model's.
struct ExampleRun {
    QString program;
    Outcome outcome = Outcome::Ok;
    std::optional<QString> answer;
    Fault fault;
    QString ruleThatAnswers; ///< When the template's own rule finds nothing.
    std::optional<Misquote> misquote;
    QList<Artifact> artifacts;
};

ExampleRun runExample(const QString& reply, const Template& source, Sandbox& sandbox, const std::stop_token& stop);

/// Nothing if the template's schema and assertions can be used.
std::optional<Flaw> judgeContract(const QStringList& lines, const Template& source, Sandbox& sandbox,
                                  const std::stop_token& stop);

/// Nothing if the example passes.
std::optional<Flaw> judgeExample(const QStringList& lines, const Template& source, const Example& example,
                                 const ExampleRun& run);

} // namespace pal
