#include "core/contract/validator.h"

#include "core/answer/document/document.h"
#include "core/base/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pal {
namespace {

constexpr Limits validatorLimits{.seconds = 120, .memoryMb = 4096};

bool hasJsonSchema(const Contract& contract) {
    return contract.schema || std::ranges::any_of(contract.outputs, [](const Declared& it) { return !!it.schema; });
}

QByteArray termsAsJson(const Contract& contract, const Inputs& inputs) {
    QJsonArray assertions;
    for (const auto& [path, expression] : contract.assertions) {
        assertions << QJsonArray{path, expression};
    }
    QJsonArray outputs;
    for (const Declared& output : contract.outputs) {
        outputs << output.name;
    }
    QJsonObject given;
    for (const auto& [name, value] : inputs.asKeyValueRange()) {
        given.insert(name, value.isNull() || (name == u"question" && value.isEmpty()) ? QJsonValue() : value);
    }
    const QJsonObject terms{{"format", formatName(contract.format)},
                            {"schema", hasJsonSchema(contract) ? toJson(*jsonSchemaOf(contract)) : contract.xmlSchema},
                            {"assertions", assertions},
                            {"outputs", outputs},
                            {"is_map", contract.isMapOfOutputs()},
                            {"inputs", given}};
    return QJsonDocument(terms).toJson(QJsonDocument::Compact);
}

/// As hexadecimal digits, no answer can be anything but data.
std::string bytesLiteral(const QByteArray& bytes) {
    return "bytes.fromhex('" + bytes.toHex().toStdString() + "')";
}

} // namespace

bool needsValidator(const Contract& contract) {
    return hasJsonSchema(contract) || !contract.xmlSchema.isEmpty() || !contract.assertions.isEmpty();
}

Job validationJob(const Contract& contract, const Inputs& inputs, const std::optional<QString>& document) {
    static const std::string source =
        readTextFile(":/contract/validate.py", maxProgramBytes).value_or(QString()).toStdString();
    Job job{.program = source + "\nanswer = main(terms, document)\n"};
    job.environment.preload = "terms = " + bytesLiteral(termsAsJson(contract, inputs)) +
                              "\ndocument = " + (document ? bytesLiteral(document->toUtf8()) : "None");
    job.environment.answerRule = {AnswerRule::Kind::Variable, "answer"};
    job.environment.modules = {"*"};
    job.environment.limits = validatorLimits;
    return job;
}

std::optional<Execution> failureIn(const Execution& validation) {
    if (const auto& error = validation.error) {
        if (validation.outcome == Outcome::Cancelled || error->type == Execution::sandboxError) {
            return Execution::failed(validation.outcome, error->type, error->message);
        }
        return Execution::failed(
            Outcome::InvalidAnswer, contractError,
            QObject::tr("The schema and assertions could not be tested. %1: %2").arg(error->type, error->message));
    }
    const QJsonDocument found = QJsonDocument::fromJson(validation.answer.value_or(QString()).toUtf8());
    if (!found["breaches"].isArray()) {
        return Execution::failed(Outcome::InvalidAnswer, contractError, found["flaw"].toString());
    }
    const QStringList breaches = found["breaches"].toVariant().toStringList();
    return breaches.isEmpty()
               ? std::nullopt
               : std::optional(Execution::failed(Outcome::InvalidAnswer, "InvalidAnswer", breaches.join('\n')));
}

} // namespace pal
