#include "app/cli/explain.h"

#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/explain/divergence.h"
#include "core/explain/hints.h"
#include "core/explain/what_if.h"
#include "core/solve/json.h"
#include "core/solve/repair.h"

#include <QJsonArray>
#include <QObject>
#include <QRegularExpression>

#include <array>
#include <iostream>

namespace pal::cli {
namespace {

QString answerOf(const Execution& execution) {
    return execution.answer.value_or(QString("[%1] ").arg(outcomeName(execution.outcome)) +
                                     describeError(execution, {}).section('\n', 0, 0));
}

QJsonObject resultOf(const Execution& execution, QJsonObject more) {
    more["outcome"] = outcomeName(execution.outcome);
    more["answer"] = execution.answer ? *execution.answer : QJsonValue();
    return more;
}

QJsonValue lineOrNull(int line) {
    return line > 0 ? line : QJsonValue();
}

/// Runs a program, and gathers each part of its explanation as text and as JSON.
class Explanation {
public:
    Explanation(QString question, Job job)
        : m_question(std::move(question)), m_job(std::move(job)), m_program(QString::fromStdString(m_job.program)),
          m_execution(runTraced(m_program)), m_links(findLinks(m_question, m_program, m_execution)),
          m_hints(findHints(m_question, m_program, m_execution)) {
        m_text = QObject::tr("Answer: %1\n").arg(answerOf(m_execution));
        addLinks();
        if (m_execution.answer) {
            addSection(QObject::tr("Hints"),
                       m_hints.isEmpty() ? QStringList(QObject::tr("None.")) : describeHints(m_hints).split('\n'));
        }
    }

    Result<> addDivergence(const QString& path) {
        return readTextFile(path, maxProgramBytes).map([&](const QString& text) {
            const Divergence found = path.endsWith(".py") ? firstDivergence(m_execution, runTraced(text))
                                                          : firstDivergence(m_execution, text);
            QStringList lines{found.message};
            QJsonArray steps;
            for (const Divergence::Step& step : found.steps) {
                const QString mark = steps.size() == found.parting ? QObject::tr("parts here")
                                     : step.reachedOn > 0          ? QObject::tr("line %1").arg(step.reachedOn)
                                                                   : "-";
                lines << mark.leftJustified(12) + step.text;
                steps.append(QJsonObject{
                    {"value", step.value}, {"text", step.text}, {"reached_on", lineOrNull(step.reachedOn)}});
            }
            static constexpr std::array verdicts{"agrees", "parts", "unknown"};
            addSection(QObject::tr("Against %1").arg(path), lines);
            m_json["divergence"] = QJsonObject{{"verdict", verdicts.at(static_cast<std::size_t>(found.verdict))},
                                               {"message", found.message},
                                               {"line", lineOrNull(found.line)},
                                               {"steps", steps},
                                               {"parting", found.parting < 0 ? QJsonValue() : found.parting}};
        });
    }

    Result<> addChanges(const std::vector<std::string>& asked) {
        QList<Change> changes;
        for (const std::string& pair : asked) {
            const QString text = QString::fromStdString(pair);
            if (!text.contains('=')) {
                return failure(QObject::tr("--change takes OLD=NEW, such as 12=20, not “%1”.").arg(text));
            }
            const auto added = linkNamed(m_links, text.section('=', 0, 0)).and_then([&](const Link& link) {
                return readValue(text.section('=', 1)).map([&](double value) { changes.append({link, value}); });
            });
            if (!added) {
                return added;
            }
        }
        return vary(m_question, m_program, changes).map([&](const Variation& varied) {
            const Execution rerun = m_sandbox.runAndWait({varied.program.toStdString(), m_job.environment});
            addSection(QObject::tr("What if"), {varied.question, QObject::tr("Answer: %1").arg(answerOf(rerun))});
            m_json["what_if"] = resultOf(rerun, {{"question", varied.question}, {"program", varied.program}});
        });
    }

    Result<> addSweep(const QString& asked) {
        return planOf(asked).and_then([&](const Sweep& plan) {
            return QCoro::waitFor(sweep(plan, m_sandbox)).map([&](const QList<SweepPoint>& points) {
                QStringList lines;
                QJsonArray json;
                for (const SweepPoint& point : points) {
                    lines << QString::number(point.value, 'g', 15).leftJustified(11) + ' ' + answerOf(point.execution);
                    json.append(resultOf(point.execution, {{"value", point.value}}));
                }
                addSection(QObject::tr("The answer for each value of “%1”").arg(plan.link.text), lines);
                m_json["sweep"] = json;
            });
        });
    }

    Status finish(bool json) {
        m_execution.trace.reset();
        if (json) {
            writeJson(std::cout, m_execution, m_hints, m_json);
        } else {
            print(m_text);
        }
        return m_execution.answer ? Success : Failure;
    }

private:
    Execution runTraced(const QString& program) {
        return m_sandbox.runAndWait({program.toStdString(), m_job.environment, true});
    }

    void addSection(const QString& title, const QStringList& lines) {
        m_text += '\n' + title + "\n  " + lines.join("\n  ") + '\n';
    }

    void addLinks() {
        QStringList lines;
        QJsonArray json;
        for (const Link& link : m_links) {
            QStringList places;
            QJsonArray uses;
            for (const Use& use : link.uses) {
                places << QObject::tr("line %1").arg(use.line) +
                              (use.reachesAnswer ? "" : QObject::tr(" (never reaches the answer)"));
                uses.append(QJsonObject{{"line", use.line},
                                        {"column", use.column},
                                        {"end_column", use.endColumn},
                                        {"reaches_answer", use.reachesAnswer}});
            }
            places.removeDuplicates();
            lines << link.text.leftJustified(11) + ' ' +
                         (places.isEmpty() ? QObject::tr("never used") : places.join(", "));
            json.append(QJsonObject{{"text", link.text},
                                    {"value", link.value},
                                    {"start", link.start},
                                    {"length", link.length},
                                    {"uses", uses}});
        }
        addSection(QObject::tr("Links"),
                   lines.isEmpty() ? QStringList(QObject::tr("The question has no numbers.")) : lines);
        m_json["links"] = json;
    }

    [[nodiscard]] Result<Sweep> planOf(const QString& asked) const {
        static const QRegularExpression form(R"(^([^=]+)=(.+?)\.\.([^:]+)(?::(.+))?$)");
        const auto parts = form.match(asked);
        const auto from = readValue(parts.captured(2));
        const auto to = readValue(parts.captured(3));
        const auto step = parts.hasCaptured(4) ? readValue(parts.captured(4)) : 0;
        if (!from || !to || !step) {
            return failure(QObject::tr("--sweep takes OLD=FROM..TO[:STEP], such as 12=1..50, not “%1”.").arg(asked));
        }
        return linkNamed(m_links, parts.captured(1)).and_then([&](const Link& link) {
            return sweepValues(*from, *to, *step).map([&](const QList<double>& values) {
                return Sweep{m_program, m_job.environment, link, values};
            });
        });
    }

    Sandbox m_sandbox;
    QString m_question;
    Job m_job;
    QString m_program;
    Execution m_execution;
    QList<Link> m_links;
    QList<Hint> m_hints;
    QString m_text;
    QJsonObject m_json;
};

} // namespace

Status explainProgram(const Options& options, const ExplainOptions& asked) {
    const auto job = chosenJob(options);
    if (!job) {
        return refuse(job.error());
    }
    Explanation explanation(QString::fromStdString(options.question), *job);
    Result<> done;
    if (!asked.against.empty()) {
        done = explanation.addDivergence(QString::fromStdString(asked.against));
    }
    if (done && !asked.changes.empty()) {
        done = explanation.addChanges(asked.changes);
    }
    if (done && !asked.sweep.empty()) {
        done = explanation.addSweep(QString::fromStdString(asked.sweep));
    }
    return done ? explanation.finish(options.json) : refuse(done.error());
}

} // namespace pal::cli
