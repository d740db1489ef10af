#include "core/prompt/schema_files.h"

#include "core/answer/document/document.h"
#include "core/base/files.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/header.h"
#include "core/prompt/line_edit.h"
#include "core/prompt/schema_refs.h"

#include <QDir>
#include <QRegularExpression>
#include <yaml-cpp/yaml.h>

namespace pal {
namespace {

using Kind = Datum::Kind;

constexpr qint64 maxSchemaFileBytes = 16 << 20;

/// OpenAPI 3.0 has words of its own for two things that JSON Schema says otherwise.
void fromOpenApiWords(Datum& schema) {
    const auto isOn = [&](const QString& name) {
        const Datum* flag = schema.find(name);
        return flag != nullptr && flag->kind == Kind::Bool && flag->text == u"true";
    };
    if (Datum* type = schema.find(u"type"); type != nullptr && type->isScalar() && isOn("nullable")) {
        *type = {Kind::List, "type", {}, {Datum::ofText(type->text), Datum::ofText("null")}};
    }
    for (const auto& [bound, exclusive] :
         {std::pair{u"minimum", "exclusiveMinimum"}, {u"maximum", "exclusiveMaximum"}}) {
        if (Datum* limit = schema.find(bound); limit != nullptr && isOn(exclusive)) {
            limit->name = exclusive;
        }
    }
    std::erase_if(schema.items, [](const Datum& item) {
        return item.kind == Kind::Bool && (item.name == u"nullable" || item.name.startsWith(u"exclusiveM"));
    });
}

Result<Datum> schemaInOpenApi(const Datum& api, QString name) {
    const QString shelf = api.find(u"swagger") != nullptr ? "#/definitions/" : "#/components/schemas/";
    name = name.startsWith(shelf.sliced(1)) ? name.sliced(shelf.size() - 1) : name;
    const Datum* named = name.isEmpty() ? nullptr : pointedAt(api, shelf + name);
    if (named == nullptr || named->kind != Kind::Map) {
        constexpr std::size_t mostShown = 20;
        QStringList names;
        const Datum* all = pointedAt(api, shelf.chopped(1));
        for (std::size_t index = 0; all != nullptr && index < std::min(all->items.size(), mostShown); ++index) {
            names << all->items[index].name;
        }
        return failure(QObject::tr("Name one of its schemas after a #. It has: %1.")
                           .arg(names.isEmpty() ? QObject::tr("none") : names.join(", ")));
    }
    QStringList needed;
    const auto adopted = [&](Datum schema) {
        forEachSchema(schema, fromOpenApiWords);
        forEachRef(schema, [&](QString& ref) {
            const QString other = ref.mid(shelf.size()).section('/', 0, 0);
            if (ref.startsWith(shelf) && pointedAt(api, shelf + other) != nullptr) {
                ref = "#/$defs/" + ref.sliced(shelf.size());
                needed << (needed.contains(other) ? QStringList() : QStringList(other));
            }
        });
        return schema;
    };
    Datum schema = adopted(*named);
    Datum definitions{Kind::Map, "$defs"};
    for (qsizetype next = 0; next < needed.size(); ++next) {
        definitions.items.push_back(adopted(*pointedAt(api, shelf + needed[next])));
    }
    if (!needed.isEmpty()) {
        schema.items.push_back(definitions);
    }
    return schema;
}

/// Any map is a valid JSON Schema, a file of passwords too. So a file must say that it is one.
Result<Datum> schemaIn(const Datum& file, const QString& path, const QString& name) {
    if (file.find(u"openapi") != nullptr || file.find(u"swagger") != nullptr) {
        return schemaInOpenApi(file, name);
    }
    const Datum* dialect = file.find(u"$schema");
    if (!QFileInfo(path).completeBaseName().endsWith(u".schema") &&
        (dialect == nullptr || !dialect->text.contains(u"//json-schema.org/"))) {
        return failure(QObject::tr("It is no OpenAPI file, and does not show itself to be a JSON Schema: give it a "
                                   "“$schema” at json-schema.org, or a name that ends in .schema.json."));
    }
    if (!name.isEmpty()) {
        return failure(QObject::tr("Only an OpenAPI file takes a name after #."));
    }
    return file;
}

std::vector<YAML::Node> schemaValues(const YAML::Node& header) {
    std::vector<YAML::Node> values;
    const auto gather = [&](const YAML::Node& map) {
        for (const auto& entry : map.IsMap() ? map : YAML::Node()) {
            if (settingName(entry.first) == u"schema" && entry.second.IsScalar()) {
                values.push_back(entry.second);
            }
        }
    };
    gather(header);
    for (const auto& entry : header) {
        if (settingName(entry.first) == u"outputs" && entry.second.IsMap()) {
            for (const auto& output : entry.second) {
                gather(output.second);
            }
        }
    }
    return values;
}

Result<QString> readSchema(const QString& path, const QString& name) {
    const QString ending = QFileInfo(path).suffix().toLower();
    const Format format = ending == u"xsd" ? Format::Xml : ending == u"json" ? Format::Json : Format::Yaml;
    return readTextFile(path, maxSchemaFileBytes).and_then([&](const QString& text) {
        return readDocument(text, format)
            .and_then([&](const Datum& file) -> Result<Datum> {
                if (format != Format::Xml) {
                    return schemaIn(file, path, name);
                }
                return file.name.section(':', -1) == u"schema" ? Result<Datum>(Datum::ofText(text))
                                                               : failure(QObject::tr("It is no XML Schema."));
            })
            .map([](const Datum& schema) { return toJson(schema); })
            .map_error([&](const Error& error) { return Error{QFileInfo(path).fileName() + ": " + error.message}; });
    });
}

Result<QString> readBeside(const QString& origin, const QString& reference) {
    const QString name = reference.section('#', 0, 0);
    if (!QFileInfo(origin).isAbsolute()) {
        return failure(QObject::tr("Save the template beside %1 first.").arg(name));
    }
    const QDir folder(QFileInfo(origin).canonicalPath());
    const QFileInfo file(QFileInfo(folder, name).canonicalFilePath());
    // A step up starts with a dot, as a hidden name does.
    if (!file.isFile() || ('/' + folder.relativeFilePath(file.filePath())).contains(u"/.")) {
        return failure(
            QObject::tr("%1 must be a file in the template's own folder or below it, and not hidden.").arg(name));
    }
    return readSchema(file.filePath(), reference.section('#', 1));
}

} // namespace

bool namesSchemaFile(const QString& value) {
    static const QRegularExpression file(R"(^[^\n{<#]+\.(json|ya?ml|xsd)(#\S*)?\z)",
                                         QRegularExpression::CaseInsensitiveOption);
    return value.contains(file);
}

Result<QString> readSchemaFile(const QString& reference) {
    const bool isNamed = reference.contains('#') && !QFileInfo::exists(reference);
    return isNamed ? readSchema(reference.section('#', 0, -2), reference.section('#', -1)) : readSchema(reference, {});
}

Result<QString> withSchemaFiles(const QString& text, const QString& origin) {
    if (!text.startsWith(u"---") || !text.contains(u"schema", Qt::CaseInsensitive)) {
        return text;
    }
    QString whole = text;
    for (const YAML::Node& value : schemaValues(loadHeader(splitLines(text)).value_or(YAML::Node()))) {
        const QString reference = QString::fromStdString(value.Scalar());
        const int index = value.Mark().line + 1;
        const QRegularExpression spelled(R"((?:^|:)\s*\K(["']?))" + QRegularExpression::escape(reference) +
                                         R"(\1(?=\s*(?:$|[,}])|\s+#))");
        QString line = splitLines(whole).value(index);
        const QRegularExpressionMatch place = spelled.match(line);
        if (!namesSchemaFile(reference) || !place.hasMatch()) {
            continue;
        }
        const Result<QString> schema = readBeside(origin, reference);
        if (!schema) {
            return failure(schema.error().message, index + 1);
        }
        whole = edited(whole, {index, 1, {line.replace(place.capturedStart(), place.capturedLength(), *schema)}});
    }
    return whole;
}

} // namespace pal
