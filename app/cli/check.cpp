#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/author/checker.h"
#include "core/author/text_checks.h"
#include "core/model/open_model.h"
#include "core/prompt/library.h"

#include <QJsonArray>

namespace pal::cli {
namespace {

using State = ExampleResult::State;

QString severityName(const Flaw& flaw) {
    return flaw.severity == Flaw::Severity::Error ? "error" : "warning";
}

QJsonObject toJson(const CheckReport& report, bool passed) {
    static constexpr std::array stateNames{"off", "not_run", "passed", "failed"};
    QJsonArray examples;
    for (const auto& [example, state, summary] : report.examples) {
        examples.append(QJsonObject{{"line", example.lines.first + 1},
                                    {"question", example.question},
                                    {"expected", example.expected ? QJsonValue(*example.expected) : QJsonValue()},
                                    {"state", stateNames.at(static_cast<std::size_t>(state))},
                                    {"result", summary}});
    }
    QJsonArray flaws;
    for (const Flaw& flaw : report.flaws) {
        flaws.append(QJsonObject{{"severity", severityName(flaw)},
                                 {"kind", flaw.kind},
                                 {"line", flaw.line > 0 ? QJsonValue(flaw.line) : QJsonValue()},
                                 {"message", flaw.message},
                                 {"fix", flaw.fix ? QJsonValue(flaw.fix->title) : QJsonValue()}});
    }
    return {{"passed", passed}, {"examples", examples}, {"problems", flaws}};
}

void printReport(const CheckReport& report, const QString& name) {
    for (const Flaw& flaw : report.flaws) {
        const QString place = flaw.line > 0 ? name + ':' + QString::number(flaw.line) : name;
        print(QString("%1: %2: %3 [%4]\n").arg(place, severityName(flaw), flaw.message, flaw.kind));
    }
    const auto count = [&](State state) { return std::ranges::count(report.examples, state, &ExampleResult::state); };
    const auto off = count(State::Off);
    print(QObject::tr("Examples: %1 of %2 pass%3. Errors: %4. Warnings: %5.\n")
              .arg(count(State::Passed))
              .arg(report.examples.size() - off)
              .arg(off > 0 ? QObject::tr(", with %1 more switched off").arg(off) : QString())
              .arg(report.count(Flaw::Severity::Error))
              .arg(report.count(Flaw::Severity::Warning)));
}

Result<> addContextCheck(CheckReport& report, const QString& text, const Options& options) {
    return openModel(chosenModel(options)).map([&](const std::shared_ptr<Model>& model) {
        if (const Result<Template> source = parseTemplate(text)) {
            const PromptSize size = QCoro::waitFor(model->measure(draftRequest(*source, {}), {}));
            if (const auto flaw = checkContext(text, size)) {
                report.add(*flaw);
            }
        }
    });
}

} // namespace

Status check(const Options& options) {
    const QString name = QString::fromStdString(options.templateName);
    const Result<QString> text = readTemplateAsWritten(name);
    if (!text) {
        return refuse(text.error());
    }
    Sandbox sandbox;
    CheckReport report = Checker(sandbox).check(*text, {}, originOf(name));
    if (const Result<> added = addContextCheck(report, *text, options); !added) {
        return refuse(added.error());
    }
    const bool passed = options.strict ? report.flaws.isEmpty() : report.count(Flaw::Severity::Error) == 0;
    options.json ? printJson(toJson(report, passed)) : printReport(report, name);
    return passed ? Success : Failure;
}

} // namespace pal::cli
