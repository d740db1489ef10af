#include "core/dataset/usual_names.h"

#include <array>

namespace pal::dataset {
namespace {

const QStringList& namesOf(Part part) {
    // A file of results has the model's `answer` beside the `target`, and BIG-bench's scores list every right one.
    static const std::array<QStringList, 5> names{
        QString("question problem input prompt query questiontext problemtext wordproblem squestion questions problems "
                "inputs instruction task q text")
            .split(' '),
        QString("targetscores target targets finalanswer correctanswer expectedanswer goldanswer referenceanswer "
                "groundtruth answerkey answer answers expected expectedoutput expectedresult label gold ideal "
                "reference lsolutions ans correct output result solution a")
            .split(' '),
        QString("solution rationale workedsolution explanation working reasoning code").split(' '),
        QString("context body passage").split(' '),
        QString("choices options answerchoices").split(' '),
    };
    return names.at(static_cast<std::size_t>(part));
}

QString firstNamed(const QStringList& names, const QStringList& columns) {
    for (const bool nested : {false, true}) {
        QStringList keys;
        for (const QString& column : columns) {
            // "Answer (USD)" is an answer.
            const QString name = nested ? column.section('(', 0, 0).section('.', -1) : column;
            keys += nested && name.trimmed().size() < 3 ? QString() : nameKey(name);
        }
        for (const QString& name : names) {
            if (const qsizetype index = keys.indexOf(name); index >= 0 && !name.isEmpty()) {
                return columns[index];
            }
        }
    }
    return {};
}

} // namespace

QString nameKey(const QString& name) {
    QString key = name.normalized(QString::NormalizationForm_C).toCaseFolded();
    key.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    return key.isEmpty() ? name : key;
}

QString usualColumn(Part part, const QStringList& columns) {
    return firstNamed(namesOf(part), columns);
}

QString columnNamed(const QString& name, const QStringList& columns) {
    return columns.contains(name) ? name : firstNamed({nameKey(name)}, columns);
}

} // namespace pal::dataset
