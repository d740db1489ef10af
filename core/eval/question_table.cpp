#include "core/eval/question_table.h"

#include "core/eval/solution_json.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QtEndian>

#include <algorithm>

namespace pal {

bool StagedRows::add(Transaction& sql, const RunRow& row) {
    if (m_size++ == 0) {
        sql.run("CREATE TEMP TABLE staged (number INTEGER PRIMARY KEY, key, target, question, label, inputs)");
    }
    const QString question = row.inputs.value("question");
    const QJsonObject further = furtherInputsOf(row.inputs);
    const QString inputs = further.isEmpty() ? "" : QJsonDocument(further).toJson(QJsonDocument::Compact);
    const QVariant label = row.label ? labelToText(*row.label) : QVariant();
    const auto key = qFromBigEndian<qint64>(hashOf({question.simplified(), inputs}).constData());

    const QByteArray whole = hashOf({QString::number(row.number), question, inputs, label.toString()});
    std::ranges::transform(m_digest, whole, m_digest.begin(), std::bit_xor());
    return sql.run("INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, ?)",
                   {row.number, key, row.label ? row.label->text() : QString(), question, label, inputs}) > 0;
}

qint64 StagedRows::store(Transaction& sql) const {
    if (m_size == 0) {
        sql.fail({QObject::tr("The data set has no rows.")});
    }
    if (const QVariant known = sql.value("SELECT id FROM datasets WHERE digest = ?", {digest()}); !known.isNull()) {
        return known.toLongLong();
    }
    const qint64 id = sql.insert("INSERT INTO datasets (digest, size) VALUES (?, ?)", {digest(), m_size});
    sql.run("INSERT INTO questions (dataset, number, key, target, question, label, inputs) "
            "SELECT ?, * FROM staged ORDER BY number",
            {id});
    return id;
}

RunRow rowFrom(const QVariant& number, const QVariant& question, const QVariant& label, const QVariant& inputs) {
    return {number.toInt(), inputsFrom(question.toString(), QJsonDocument::fromJson(inputs.toByteArray()).object()),
            label.isNull() ? std::nullopt : std::optional(labelFromText(label.toString()))};
}

QByteArray hashOf(const QStringList& texts) {
    return QCryptographicHash::hash(texts.join(QChar::Null).toUtf8(), QCryptographicHash::Blake2b_160);
}

} // namespace pal
