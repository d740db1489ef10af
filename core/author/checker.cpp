#include "core/author/checker.h"

#include "core/access/access.h"
#include "core/author/chain_checks.h"
#include "core/author/text_checks.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/header.h"
#include "core/prompt/schema_files.h"

namespace pal {
namespace {

QString summaryOf(const Example& example, const ExampleRun& run, bool passed) {
    constexpr qsizetype maxCharacters = 80;
    if (run.misquote) {
        return QObject::tr("wrong observation");
    }
    if (!run.answer) {
        return run.fault.type.endsWith("Error") ? run.fault.type : QString(outcomeName(run.outcome)).replace('_', ' ');
    }
    const QString answer = run.answer->left(maxCharacters).simplified();
    return passed ? answer
                  : QObject::tr("%1, not %2").arg(answer, example.expected.value_or(QString()).left(maxCharacters));
}

} // namespace

void CheckReport::add(const Flaw& flaw) {
    const auto after = std::ranges::upper_bound(std::as_const(flaws), flaw.line, {}, &Flaw::line);
    // Every example fails alike when the preload does.
    if (after == flaws.cbegin() || after[-1].line != flaw.line || after[-1].message != flaw.message) {
        flaws.insert(after, flaw);
    }
}

CheckReport Checker::check(const QString& templateText, const std::stop_token& stop, const QString& origin) {
    using enum ExampleResult::State;
    const QStringList lines = splitLines(templateText);
    const Examples examples = findExamples(lines);
    const Result<QString> whole = withSchemaFiles(templateText, origin);
    const Result<Template> source = whole.and_then(parseTemplate);
    CheckReport report;
    for (const Flaw& flaw : !source         ? QList{parseFlaw(lines, source.error())}
                            : source->chain ? checkStageTexts(lines, *source->chain)
                                            : checkText(lines, *source, examples)) {
        report.add(flaw);
    }
    QStringList settings = (whole && *whole != templateText ? splitLines(*whole) : lines).first(headerLength(lines));
    settings.removeIf([](const QString& line) { return line.startsWith(u"description:"); });
    settings << QString::number(accessInForce().revision);
    if (const QString header = settings.join('\n'); source && header != m_header) {
        m_header = header;
        m_runs.clear();
    }

    if (const auto flaw = source ? judgeContract(lines, *source, m_sandbox, stop) : std::nullopt) {
        report.add(*flaw);
    }

    for (const Example& example : examples.all) {
        report.examples.append({example, example.enabled ? Waiting : Off});
    }
    if (!source) {
        return report;
    }
    QHash<QString, ExampleRun> runs;
    ExampleSources sources(*source);
    for (const qsizetype index : sources.order(examples.all)) {
        ExampleResult& result = report.examples[index];
        const Example& example = result.example;
        const auto [own, key] = sources.of(example);
        if (stop.stop_requested() && !m_runs.contains(key)) {
            continue;
        }
        ExampleRun run = m_runs.contains(key) ? m_runs[key] : runExample(example.reply, own, m_sandbox, stop);
        if (run.outcome == Outcome::Cancelled || (run.outcome == Outcome::NoAnswer && stop.stop_requested())) {
            continue;
        }
        runs.insert(key, run);
        sources.note(example, run);
        const auto flaw = judgeExample(lines, own, example, run);
        result.state = flaw ? Failed : Passed;
        result.summary = summaryOf(example, run, !flaw);
        if (flaw) {
            report.add(*flaw);
        }
    }
    m_runs = runs;
    return report;
}

} // namespace pal
