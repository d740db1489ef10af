#pragma once

#include "core/answer/answer_type.h"
#include "core/base/message.h"
#include "core/base/result.h"
#include "core/protocol/job.h"

#include <QMap>
#include <QStringList>

#include <array>
#include <memory>

namespace pal {

struct Chain;
struct Contract;
struct Needs;

/// Values for a template's placeholders, by name. "question" is always one.
using Inputs = QMap<QString, QString>;

constexpr qsizetype maxTemplateBytes = 8 << 20;
constexpr qsizetype maxInputCharacters = 1 << 20;
constexpr int maxAttempts = 20;
constexpr int maxSamples = 64;
constexpr int maxReplyTokens = 1'000'000;

/// How a reply becomes an answer: by running its program, or by reading the end of its prose.
enum class Method : std::uint8_t { Pal, ChainOfThought, Direct, React, Chain };
/// As a header spells them, in that order.
inline constexpr std::array methodNames{"pal", "cot", "direct", "react", "chain"};

constexpr bool answersInProse(Method method) {
    return method == Method::ChainOfThought || method == Method::Direct;
}

struct InputDetails {
    AnswerType type = AnswerType::Any;
    QString description;
    std::optional<QString> defaultValue;

    bool operator==(const InputDetails&) const = default;
};

/// A parsed .pal file: what its header sets, and the text that the model sees.
struct Template {
    QString description;
    Method method = Method::Pal;
    QStringList inputs; ///< Beyond the question.
    QMap<QString, InputDetails> inputDetails;
    bool raw = false;
    int samples = 1;
    std::optional<double> temperature;
    int maxTokens = 1024;
    std::optional<QStringList> stops;
    int attempts = 3;
    QString repair; ///< Empty for the standard request.
    bool repairHints = false;
    AnswerType answerType = AnswerType::Any;
    Environment environment;
    int maxTurns = 8; ///< For ReAct.
    // Null where the header has no such settings.
    std::shared_ptr<const Contract> contract; ///< What the answer must be, and the words that it is put into.
    std::shared_ptr<const Needs> needs;       ///< The files that the user must attach, and the examples' own.
    std::shared_ptr<const Chain> chain;

    bool hasRoles = false;
    QList<Message> turns; ///< Without roles, the whole body is one user turn.

    /// Unless it is set, 0 for one sample. Several would then all be the same.
    [[nodiscard]] double samplingTemperature() const { return temperature.value_or(samples > 1 ? 0.7 : 0); }
};

Result<Template> parseTemplate(const QString& text);

/// With the question trimmed, and each missing input's default.
Inputs completeInputs(const Template& source, Inputs inputs);

QList<Message> filledTurns(const Template& source, const Inputs& inputs);
/// The same, but an input that is missing, unused or of the wrong type is an error.
Result<QList<Message>> render(const Template& source, const Inputs& inputs);

/// Messages as one text, each under a line that names its role.
QString transcript(const QList<Message>& messages);
/// The same, but a lone message is just its text.
QString requestText(const QList<Message>& messages);

} // namespace pal
