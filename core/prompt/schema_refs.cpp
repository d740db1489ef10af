#include "core/prompt/schema_refs.h"

#include <QStringList>
#include <QUrl>

namespace pal {

void forEachSchema(Datum& schema, const std::function<void(Datum&)>& visit) {
    static const QStringList data{"const", "default", "enum", "example", "examples"};
    static const QStringList mapsOfSchemas{"$defs",      "definitions",      "dependencies", "dependentSchemas",
                                           "properties", "patternProperties"};
    const bool isMap = schema.kind == Datum::Kind::Map;
    if (isMap) {
        visit(schema);
    }
    for (Datum& member : schema.items) {
        if (isMap && mapsOfSchemas.contains(member.name)) {
            for (Datum& named : member.items) {
                forEachSchema(named, visit);
            }
        } else if (!data.contains(member.name)) {
            forEachSchema(member, visit);
        }
    }
}

void forEachRef(Datum& schema, const std::function<void(QString&)>& visit) {
    forEachSchema(schema, [&](Datum& part) {
        for (const QStringView keyword : {u"$ref", u"$dynamicRef", u"$recursiveRef"}) {
            if (Datum* ref = part.find(keyword); ref != nullptr && ref->kind == Datum::Kind::Text) {
                visit(ref->text);
            }
        }
    });
}

const Datum* pointedAt(const Datum& root, const QString& ref) {
    const Datum* at = ref == u"#" || ref.startsWith(u"#/") ? &root : nullptr;
    for (QString& step : QUrl::fromPercentEncoding(ref.toUtf8()).split('/').mid(1)) {
        if (at == nullptr) {
            break;
        }
        bool isIndex = false;
        const std::size_t index = step.toUInt(&isIndex);
        at = at->kind != Datum::Kind::List         ? at->find(step.replace("~1", "/").replace("~0", "~"))
             : isIndex && index < at->items.size() ? &at->items[index]
                                                   : nullptr;
    }
    return at;
}

} // namespace pal
