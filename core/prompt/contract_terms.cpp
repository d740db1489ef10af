#include "core/prompt/contract_terms.h"

#include "core/prompt/schema_refs.h"

#include <QObject>

#include <array>

namespace pal {
namespace {

using Kind = Datum::Kind;

Datum listOf(const QStringList& texts, const QString& name) {
    Datum list{Kind::List, name};
    for (const QString& text : texts) {
        list.items.push_back(Datum::ofText(text));
    }
    return list;
}

Datum schemaOf(const Declared& output) {
    static constexpr std::array types{"", "number", "integer", "string", "string", "boolean", "array", ""};
    Datum schema = output.schema.value_or(Datum{Kind::Map});
    if (const QString type = types.at(static_cast<std::size_t>(output.type)); !type.isEmpty() && !output.schema) {
        schema.items.push_back(Datum::ofText(type, "type"));
    }
    if (output.type == AnswerType::Date) {
        schema.items.push_back(Datum::ofText("A date, as YYYY-MM-DD", "title"));
    }
    if (!output.choices.isEmpty()) {
        schema.items.push_back(listOf(output.choices, "enum"));
    }
    for (int level = 0; level < output.lists; ++level) {
        schema.name = "items";
        schema = {Kind::Map, {}, {}, {Datum::ofText("array", "type"), schema}};
    }
    if (!output.description.isEmpty() && schema.kind == Kind::Map && schema.find(u"description") == nullptr) {
        schema.items.push_back(Datum::ofText(output.description, "description"));
    }
    return schema;
}

} // namespace

QString describeType(const Declared& declared) {
    const QStringList words{QObject::tr("any value"), QObject::tr("a number"), QObject::tr("a whole number"),
                            QObject::tr("a date"),    QObject::tr("text"),     QObject::tr("true or false"),
                            QObject::tr("a list"),    QObject::tr("JSON data")};
    return QObject::tr("a list, each item ").repeated(declared.lists) +
           (declared.schema ? QObject::tr("data that fits the JSON Schema %1").arg(toJson(*declared.schema))
            : declared.choices.isEmpty() ? words[static_cast<int>(declared.type)]
                                         : QObject::tr("one of %1").arg(toJson(listOf(declared.choices, {}))));
}

QString describeContract(const Contract& contract) {
    QStringList lines;
    for (const Declared& output : contract.outputs) {
        lines << QString("- `%1`: %2. %3").arg(output.name, describeType(output), output.description).trimmed();
    }
    if (contract.schema) {
        lines << QObject::tr("The result must fit this JSON Schema:") << toJson(*contract.schema);
    }
    if (!contract.xmlSchema.isEmpty()) {
        lines << QObject::tr("The result must fit this XML Schema:") << contract.xmlSchema.trimmed();
    }
    for (const auto& [path, expression] : contract.assertions) {
        lines << (path.isEmpty() ? QObject::tr("This must be true: %1").arg(expression)
                                 : QObject::tr("This must be true of each value at %1: %2").arg(path, expression));
    }
    return lines.join('\n');
}

std::optional<Datum> jsonSchemaOf(const Contract& contract) {
    if (!contract.isMapOfOutputs()) {
        return contract.outputs.isEmpty() ? contract.schema : schemaOf(contract.outputs.first());
    }
    Datum properties{Kind::Map, "properties"};
    QStringList names;
    for (const Declared& output : contract.outputs) {
        Datum& schema = properties.items.emplace_back(schemaOf(output));
        names << (schema.name = output.name);
        forEachRef(schema, [&](QString& ref) {
            if (ref == u"#" || ref.startsWith(u"#/")) {
                ref.insert(1, "/properties/" + output.name);
            }
        });
    }
    const Datum closed{Kind::Bool, "additionalProperties", "false"};
    return Datum{Kind::Map, {}, {}, {Datum::ofText("object", "type"), properties, listOf(names, "required"), closed}};
}

} // namespace pal
