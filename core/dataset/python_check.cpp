#include "core/dataset/python_check.h"

#include "core/sandbox/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pal {
namespace {

// It runs before the user's source, which so keeps its line numbers. The values come as hexadecimal JSON, in which
// nothing can end the literal. It answers "1" or "0" and a reason, or "!" and what is wrong with the check.
constexpr auto caller = R"py(
def _pal_grade():
    import json
    values = json.loads(bytes.fromhex("%1"))
    check = globals().get("check")
    if not hasattr(check, "__code__"):
        return "!it defines no function check(answer, target)"
    code = check.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    known = ("answer", "target", "targets", "question", "inputs")
    meant = {name: name for name in names if name in known}
    spare = [meaning for meaning in known[:2] if meaning not in names]
    meant.update(zip([name for name in names[:2] if name not in known], spare))
    for name in names[: code.co_argcount - len(check.__defaults__ or ())]:
        if name not in meant:
            return "!its parameter " + name + " is none of " + ", ".join(known)
    if not values:
        return "1"
    try:
        verdict = check(**{name: values[meaning] for name, meaning in meant.items()})
    except AssertionError as failed:
        verdict = False, failed
    verdict, reason = verdict if isinstance(verdict, tuple) and len(verdict) == 2 else (verdict, "")
    if type(verdict).__name__ not in ("bool", "bool_", "BooleanTrue", "BooleanFalse"):
        return "!check() returned " + repr(verdict)[:80] + ", not True or False"
    return ("1" if verdict else "0") + str(reason)[:500]
)py";

QCoro::Task<Result<QString>> verdictOf(Sandbox& sandbox, QString source, QJsonObject values, std::stop_token stop) {
    Job job{.program = source.toStdString()};
    const QByteArray data = QJsonDocument(values).toJson(QJsonDocument::Compact).toHex();
    job.environment.preload = QString(caller).arg(QLatin1String(data)).toStdString();
    job.environment.answerRule = {AnswerRule::Kind::Call, "_pal_grade"};
    const Execution run = co_await sandbox.run(job, stop);
    if (run.answer && !run.answer->startsWith('!')) {
        co_return Result<QString>(*run.answer);
    }
    const Fault fault = run.error.value_or(Fault{outcomeName(run.outcome)});
    const QString where = fault.line > 0 ? QObject::tr(" on line %1").arg(fault.line) : QString();
    const QString why = run.answer ? run.answer->mid(1) + '.' : fault.type + ": " + fault.message;
    co_return Result<QString>(failure(QObject::tr("Your check failed%1: %2").arg(where, why), fault.line));
}

} // namespace

QCoro::Task<Result<Grade>> gradeWithCheck(Sandbox& sandbox, QString source, QString answer, Row row,
                                          std::stop_token stop) {
    QJsonObject inputs;
    for (const auto& [name, value] : row.inputs.asKeyValueRange()) {
        inputs.insert(name, value);
    }
    const QJsonObject values{{"answer", answer},
                             {"target", row.label ? QJsonValue(row.label->text()) : QJsonValue()},
                             {"targets", QJsonArray::fromStringList(row.label.value_or(Label()).values)},
                             {"question", row.question()},
                             {"inputs", inputs}};
    const Result<QString> verdict = co_await verdictOf(sandbox, source, values, stop);
    co_return verdict.map([](const QString& text) {
        const bool correct = text.startsWith('1');
        const QString said =
            correct ? QObject::tr("Your check accepted the answer") : QObject::tr("Your check refused the answer");
        return Grade{correct, said + (text.size() > 1 ? ": " + text.mid(1) : ".")};
    });
}

QCoro::Task<Result<>> tryCheck(Sandbox& sandbox, QString source, std::stop_token stop) {
    const QJsonObject noValues;
    const Result<QString> verdict = co_await verdictOf(sandbox, source, noValues, stop);
    co_return verdict.map([](const QString&) {});
}

} // namespace pal
