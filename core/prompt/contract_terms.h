#pragma once

#include "core/answer/answer_type.h"
#include "core/answer/document/datum.h"
#include "core/protocol/job.h"

namespace pal {

/// A named value with its type: an output, or an input of a signature.
struct Declared {
    QString name;
    AnswerType type = AnswerType::Any;
    int lists = 0; ///< How many lists stand around the type: 1 for list[int].
    QStringList choices;
    std::optional<Datum> schema;
    QString description;
};

struct Assertion {
    QString path; ///< Empty for the whole answer.
    QString expression;
};

/// What a header says that the answer must be.
struct Contract {
    QString signature;
    QList<Declared> inputs; ///< Those of the signature, and any others that have choices.
    QList<Declared> outputs;
    Format format = Format::Plain;
    std::optional<Datum> schema;
    QString xmlSchema;
    QString unreadFile; ///< A schema's file that was not put into the text.
    QList<Assertion> assertions;
    QString response;
    QString function; ///< What the model is to call with its answer.
    bool schemaMode = false;

    /// Whether the answer is a map of the outputs, and not the only one's own value. Servers take only maps.
    [[nodiscard]] bool isMapOfOutputs() const {
        return outputs.size() > 1 || (outputs.size() == 1 && (schemaMode || !function.isEmpty()));
    }
};

/// "a whole number", "one of “a”, “b”", ...
QString describeType(const Declared& declared);
/// What a template's {outputs} stands for.
QString describeContract(const Contract& contract);

/// Of the whole answer: the template's own, or one made from its outputs.
std::optional<Datum> jsonSchemaOf(const Contract& contract);

} // namespace pal
