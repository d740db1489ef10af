#include "core/answer/document/builder.h"

#include "core/answer/plain_text.h"

#include <QHash>
#include <QObject>
#include <QRegularExpression>
#include <QScopeGuard>
#include <yaml.h>

#include <utility>

namespace pal::document {
namespace {

using Kind = Datum::Kind;

QString textOf(const yaml_char_t* bytes, qsizetype size = -1) {
    return QString::fromUtf8(reinterpret_cast<const char*>(bytes), size);
}

// NOLINTBEGIN(*-union-access): libyaml's events are unions
class Events {
public:
    explicit Events(Builder& builder) : m_builder(builder) {}

    void hear(const yaml_event_t& event) {
        const auto& data = event.data;
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            if (std::exchange(m_started, true)) {
                throw Unreadable{QObject::tr("a second document starts on line %1").arg(event.start_mark.line + 1)};
            }
            break;
        case YAML_SCALAR_EVENT:
            return scalar(event);
        case YAML_ALIAS_EVENT:
            if (const QString anchor = textOf(data.alias.anchor); m_anchored.contains(anchor)) {
                return add(m_anchored[anchor]);
            }
            throw Unreadable{QObject::tr("the alias at %1 has no finished anchor before it").arg(m_builder.path())};
        case YAML_SEQUENCE_START_EVENT:
            return open(Kind::List, data.sequence_start.anchor, data.sequence_start.tag);
        case YAML_MAPPING_START_EVENT:
            return open(Kind::Map, data.mapping_start.anchor, data.mapping_start.tag);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            remember(m_openAnchors.takeLast(), m_builder.close());
            break;
        default:
            break;
        }
    }

    [[nodiscard]] bool started() const { return m_started; }

private:
    [[nodiscard]] bool wantsKey() const {
        return !m_hasKey && m_builder.parent() != nullptr && m_builder.parent()->kind == Kind::Map;
    }

    void checkTag(const yaml_char_t* tag) const {
        static const QRegularExpression usual("^tag:yaml.org,2002:(str|int|float|bool|null|timestamp|seq|map)$");
        if (tag != nullptr && !textOf(tag).contains(usual)) {
            throw Unreadable{QObject::tr("%1 has the tag %2, and only plain data is allowed")
                                 .arg(m_builder.path(), answer::quoted(textOf(tag)))};
        }
    }

    void scalar(const yaml_event_t& event) {
        static const QRegularExpression notFinite(R"(^[-+]?\.(inf|nan)$)", QRegularExpression::CaseInsensitiveOption);
        const auto& scalar = event.data.scalar;
        checkTag(scalar.tag);
        const QString text = textOf(scalar.value, static_cast<qsizetype>(scalar.length));
        const bool isText = wantsKey() || (scalar.tag != nullptr ? textOf(scalar.tag).endsWith(u":str")
                                                                 : scalar.style != YAML_PLAIN_SCALAR_STYLE);
        if (!isText && text.size() <= 5 && text.contains('.') && text.contains(notFinite)) {
            throw Unreadable{QObject::tr("%1 is NaN or infinite").arg(m_builder.path())};
        }
        Datum datum = isText ? Datum::ofText(text) : Datum::ofPlain(text);
        remember(textOf(scalar.anchor), datum);
        add(std::move(datum));
    }

    void add(Datum datum) {
        const bool isKey = wantsKey();
        if (m_builder.parent() == nullptr) {
            throw Unreadable{QObject::tr("it is plain text, where a map or a list is needed")};
        }
        if (isKey && !datum.isScalar()) {
            refuseKey();
        }
        isKey ? m_builder.name(datum.text) : m_builder.add(std::move(datum));
        m_hasKey = isKey;
    }

    void open(Kind kind, const yaml_char_t* anchor, const yaml_char_t* tag) {
        checkTag(tag);
        if (wantsKey()) {
            refuseKey();
        }
        m_builder.open(kind);
        m_openAnchors << textOf(anchor);
        m_hasKey = false;
    }

    [[noreturn]] void refuseKey() const {
        throw Unreadable{QObject::tr("%1 has a list or a map as a key").arg(m_builder.path())};
    }

    void remember(const QString& anchor, const Datum& datum) {
        if (!anchor.isEmpty()) {
            // The copies are held to the limits too, since nested anchors multiply them.
            m_copies.add(datum);
            m_anchored.insert(anchor, m_copies.take());
        }
    }

    Builder& m_builder;
    Builder m_copies;
    QHash<QString, Datum> m_anchored;
    QStringList m_openAnchors;
    bool m_hasKey = false;
    bool m_started = false;
};
// NOLINTEND(*-union-access)

} // namespace

void readYaml(const QString& text, Builder& builder) {
    const QByteArray bytes = text.toUtf8();
    yaml_parser_t parser{};
    yaml_parser_initialize(&parser);
    const auto freeParser = qScopeGuard([&] { yaml_parser_delete(&parser); });
    yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(bytes.constData()),
                                 static_cast<std::size_t>(bytes.size()));
    Events events(builder);
    for (bool ended = false; !ended;) {
        yaml_event_t event{};
        if (yaml_parser_parse(&parser, &event) == 0) {
            throw Unreadable{QObject::tr("%1 on line %2").arg(parser.problem).arg(parser.problem_mark.line + 1)};
        }
        const auto freeEvent = qScopeGuard([&] { yaml_event_delete(&event); });
        events.hear(event);
        ended = event.type == YAML_STREAM_END_EVENT;
    }
    if (!events.started()) {
        throw Unreadable{QObject::tr("it holds only comments")};
    }
}

} // namespace pal::document
