#include "core/answer/document/builder.h"

#include <QObject>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <utility>

namespace pal::document {

void readXml(const QString& text, Builder& builder) {
    // Looked for first, since the reader expands entities inside a DOCTYPE before it reports one.
    static const QRegularExpression doctype(R"(^(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE)",
                                            QRegularExpression::DotMatchesEverythingOption);
    const QString refusal = QObject::tr("a DOCTYPE is not allowed, and nor are the entities that it could define");
    if (text.contains(doctype)) {
        throw Unreadable{refusal};
    }
    QXmlStreamReader reader(text);
    QString characters;
    const auto addCharacters = [&] {
        if (const QString run = std::exchange(characters, {}).trimmed(); !run.isEmpty()) {
            builder.name(QStringLiteral("#text"));
            builder.add(Datum::ofText(run));
        }
    };
    while (!reader.atEnd()) {
        const QXmlStreamReader::TokenType token = reader.readNext();
        if (token == QXmlStreamReader::DTD) {
            throw Unreadable{refusal};
        }
        if (token == QXmlStreamReader::StartElement) {
            addCharacters();
            builder.name(reader.qualifiedName().toString());
            builder.open(Datum::Kind::Element);
            for (const QXmlStreamAttribute& attribute : reader.attributes()) {
                builder.name('@' + attribute.qualifiedName().toString());
                builder.add(Datum::ofText(attribute.value().toString()));
            }
        } else if (token == QXmlStreamReader::EndElement) {
            addCharacters();
            builder.close();
        } else if (token == QXmlStreamReader::Characters) {
            characters += reader.text();
        }
    }
    if (reader.hasError()) {
        QString cause = reader.errorString().left(200);
        cause.chop(cause.endsWith('.') ? 1 : 0);
        throw Unreadable{QObject::tr("%1 (line %2, column %3)")
                             .arg(cause, QString::number(reader.lineNumber()), QString::number(reader.columnNumber()))};
    }
}

} // namespace pal::document
