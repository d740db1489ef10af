#pragma once

#include "core/base/message.h"
#include "core/base/result.h"
#include "core/protocol/job.h"

#include <QMap>
#include <QStringList>

namespace pal {

/// Values for a template's placeholders, by name. "question" is always one.
using Inputs = QMap<QString, QString>;

constexpr qsizetype maxTemplateBytes = 8 << 20;
constexpr qsizetype maxInputCharacters = 1 << 20;
constexpr int maxAttempts = 20;

/// A parsed .pal file: what its header sets, and the text that the model sees.
struct Template {
    QString description;
    QStringList inputs; ///< Beyond the question.
    double temperature = 0;
    int maxTokens = 1024;
    std::optional<QStringList> stops;
    int attempts = 3;
    QString repair; ///< Empty for the standard request.
    Environment environment;

    bool hasRoles = false;
    QList<Message> turns; ///< Without roles, the whole body is one user turn.
};

Result<Template> parseTemplate(const QString& text);

/// Fills in the inputs. A missing, empty or unused one is an error.
Result<QList<Message>> render(const Template& source, const Inputs& inputs);

/// Messages as one text, each under a line that names its role.
QString transcript(const QList<Message>& messages);

} // namespace pal
