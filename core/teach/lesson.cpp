#include "core/teach/lesson.h"

#include "core/prompt/declared_inputs.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/language.h"

#include <QObject>

namespace pal {

QString Exhibit::credit() const {
    return recording.model.isEmpty()
               ? QObject::tr("An illustration, which no model wrote")
               : QObject::tr("Recorded from %1").arg(QString(recording.model).remove(QObject::tr(" (recorded)")));
}

Result<Exhibit> illustrationOf(const QString& program, const QString& templateName, const QString& templateText,
                               const Inputs& inputs) {
    return parseTemplate(templateText).and_then([&](const Template& source) -> Result<Exhibit> {
        if (source.chain) {
            return failure(
                QObject::tr("One edited program cannot stand for a chain. Select one of the model's attempts."));
        }
        Recording typed{
            {}, templateText, inputsDeclaredBy(source, inputs), {Reply{inFence(program, source.environment.language)}}};
        if (source.method != Method::Pal) {
            typed.templateText = withSetting(templateText, "method", {}).value_or(templateText);
        }
        return poseProblem(typed).map([&](const Problem&) { return Exhibit{templateName, typed}; });
    });
}

QString creditsOf(const QList<LessonStep>& steps) {
    QStringList credits;
    for (const LessonStep& step : steps) {
        for (const Exhibit& exhibit : step.exhibits) {
            credits << exhibit.credit() + '.';
        }
    }
    credits.removeDuplicates();
    return credits.join(' ');
}

QStringList usualRivals() {
    return {"math-direct", "math-cot", "math"};
}

QString methodTitle(Method method) {
    switch (method) {
    case Method::Direct:
        return QObject::tr("Direct answer");
    case Method::ChainOfThought:
        return QObject::tr("Chain of thought");
    case Method::React:
        return QObject::tr("ReAct");
    case Method::Chain:
        return QObject::tr("Chain");
    default:
        return QObject::tr("PAL");
    }
}

} // namespace pal
