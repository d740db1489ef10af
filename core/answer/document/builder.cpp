#include "core/answer/document/builder.h"

#include "core/answer/document/document.h"
#include "core/answer/plain_text.h"

#include <QObject>
#include <QSet>

#include <utility>

namespace pal::document {
namespace {

const Datum* repeatedIn(const Datum& map) {
    constexpr std::size_t few = 12;
    QSet<QStringView> seen;
    for (const Datum& item : map.items) {
        if (map.items.size() <= few ? map.find(item.name) != &item : seen.contains(item.name)) {
            return &item;
        }
        if (map.items.size() > few) {
            seen.insert(item.name);
        }
    }
    return nullptr;
}

} // namespace

void Builder::add(Datum datum) {
    datum.name = std::exchange(m_name, {});
    count(datum, m_open.size());
    place(std::move(datum));
}

void Builder::open(Datum::Kind kind) {
    Datum opened{kind, std::exchange(m_name, {})};
    count(opened, m_open.size());
    m_open.push_back(std::move(opened));
}

const Datum& Builder::close() {
    Datum closed = std::move(m_open.back());
    m_open.pop_back();
    if (const Datum* repeated = closed.kind == Datum::Kind::Map ? repeatedIn(closed) : nullptr) {
        m_name = closed.name;
        throw Unreadable{QObject::tr("%1 has the key %2 twice").arg(path(), answer::quoted(repeated->name))};
    }
    return place(std::move(closed));
}

QString Builder::path() const {
    QString path = "$";
    for (std::size_t level = 0; level < m_open.size(); ++level) {
        const QString& key = level + 1 < m_open.size() ? m_open[level + 1].name : m_name;
        path = m_open[level].kind == Datum::Kind::List ? pathOfItem(path, m_open[level], m_open[level].items.size())
               : key.isNull()                          ? path
                                                       : pathOfMember(path, key);
    }
    return path;
}

void Builder::count(const Datum& datum, std::size_t depth) {
    // YAML's aliases and CSV's headings repeat text that the document holds only once.
    constexpr qsizetype maxCharacters = 100'000'000;
    if (!datum.isScalar() && depth >= maxDocumentDepth) {
        throw Unreadable{QObject::tr("it is nested deeper than the limit of %1 levels").arg(maxDocumentDepth)};
    }
    m_characters += datum.name.size() + datum.text.size();
    if (++m_values > maxDocumentValues || m_characters > maxCharacters) {
        throw Unreadable{QObject::tr("written out, it passes the limit of %L1 values or %L2 characters")
                             .arg(maxDocumentValues)
                             .arg(maxCharacters)};
    }
    for (const Datum& item : datum.items) {
        count(item, depth + 1);
    }
}

const Datum& Builder::place(Datum datum) {
    return m_open.empty() ? m_root = std::move(datum) : m_open.back().items.emplace_back(std::move(datum));
}

} // namespace pal::document
