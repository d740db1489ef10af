#include "core/contract/contract.h"

#include "core/answer/document/document.h"
#include "core/base/background.h"
#include "core/contract/types.h"
#include "core/contract/validator.h"
#include "core/prompt/placeholders.h"

#include <QSet>

#include <mutex>

namespace pal {
namespace {

Inputs outputsIn(const Contract& contract, const QString& answer) {
    if (!contract.isMapOfOutputs()) {
        return {{contract.outputs.value(0, {"answer"}).name, answer}};
    }
    Inputs values;
    for (const Datum map = readDocument(answer, contract.format).value_or(Datum()); const Datum& member : map.items) {
        values.insert(member.name, toText(member));
    }
    return values;
}

QString responseTo(const QString& answer, const Terms& terms) {
    if (terms.contract->response.isEmpty()) {
        return {};
    }
    Inputs values = terms.inputs;
    values.removeIf([](const Inputs::iterator& input) { return input->isNull(); });
    values.insert("answer", answer);
    values.insert(outputsIn(*terms.contract, answer));
    return fillPlaceholders(terms.contract->response, values);
}

Ruling invalid(const QString& reason) {
    return {Execution::failed(Outcome::InvalidAnswer, "InvalidAnswer", reason)};
}

/// What needs no Python.
struct FirstLook {
    Ruling ruling;
    std::optional<Job> validation;
};

FirstLook lookAt(QString answer, const Terms& terms) {
    const Contract& contract = *terms.contract;
    Result<Datum> value = typedValue(answer, contract, terms.type);
    if (!value) {
        return {invalid(value.error().message)};
    }
    if (contract.isMapOfOutputs() && keepOnlyOutputs(*value, contract)) {
        answer = toJson(*value);
    }
    FirstLook look{{.answer = answer, .response = responseTo(answer, terms)}};
    if (needsValidator(contract)) {
        const bool isReadAsItIs = contract.format == Format::Json || contract.format == Format::Xml;
        look.validation = validationJob(contract, terms.inputs, isReadAsItIs ? answer : toJson(*value));
    }
    return look;
}

} // namespace

Terms termsOf(const Template& source, const Inputs& inputs) {
    Inputs all = completeInputs(source, inputs);
    for (const QString& name : source.inputs) {
        all.insert(name, all.value(name));
    }
    return {source.answerType, source.contract, all};
}

QStringList outputNames(const Template& source) {
    QStringList names;
    for (const Declared& output : source.contract ? source.contract->outputs : QList<Declared>()) {
        names << output.name;
    }
    return names.isEmpty() ? QStringList("answer") : names;
}

Inputs outputsOf(const Template& source, const QString& answer) {
    return outputsIn(source.contract ? *source.contract : Contract(), answer);
}

QCoro::Task<Result<>> vetContract(std::shared_ptr<const Contract> contract, Sandbox& sandbox, std::stop_token stop) {
    static std::mutex mutex;
    static QSet<QByteArray> passed;
    if (!contract || !needsValidator(*contract)) {
        co_return Result<>();
    }
    const Job job = validationJob(*contract, Inputs(), std::nullopt);
    const QByteArray key = QByteArray::fromStdString(job.environment.preload);
    if (const std::scoped_lock lock(mutex); passed.contains(key)) {
        co_return Result<>();
    }
    const Execution validation = co_await sandbox.run(job, stop);
    const std::optional<Execution> failed = failureIn(validation);
    if (failed && failed->outcome != Outcome::Cancelled) {
        co_return Result<>(failure(failed->error->message));
    }
    if (const std::scoped_lock lock(mutex); !failed) {
        passed << key;
    }
    co_return Result<>();
}

QCoro::Task<Ruling> holdToTerms(QString answer, Terms terms, Sandbox& sandbox, std::stop_token stop) {
    if (const Result<> typed = checkType(answer, terms.type); !typed) {
        co_return invalid(typed.error().message);
    }
    if (!terms.contract) {
        co_return Ruling{.answer = answer};
    }
    const auto work = [answer, terms] { return lookAt(answer, terms); };
    const FirstLook look = co_await inBackground(work);
    Ruling ruling = look.ruling;
    if (look.validation && stop.stop_requested()) {
        ruling.failure = Execution::failed(Outcome::Cancelled, "Cancelled", QObject::tr("The check was stopped."));
    } else if (look.validation) {
        const Execution validation = co_await sandbox.run(*look.validation, stop);
        ruling.failure = failureIn(validation);
    }
    co_return ruling;
}

} // namespace pal
