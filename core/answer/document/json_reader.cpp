#include "core/answer/document/builder.h"

#include <QObject>
#include <nlohmann/json.hpp>

namespace pal::document {
namespace {

using Json = nlohmann::json;
using Kind = Datum::Kind;

class Events final : public nlohmann::json_sax<Json> {
public:
    Events(std::string_view text, Builder& builder) : m_text(text), m_builder(builder) {}

    bool null() override { return add(Kind::Null, QStringLiteral("null")); }
    bool boolean(bool value) override {
        return add(Kind::Bool, value ? QStringLiteral("true") : QStringLiteral("false"));
    }
    bool number_integer(number_integer_t value) override { return add(Kind::Number, QString::number(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Kind::Number, QString::number(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override {
        // The parser has put the C locale's own decimal mark in.
        return add(Kind::Number, QString::fromStdString(text).replace(u',', u'.'));
    }
    bool string(string_t& text) override { return add(Kind::Text, QString::fromStdString(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Kind::Map); }
    bool start_array(std::size_t /*size*/) override { return open(Kind::List); }
    bool end_object() override { return end_array(); }

    bool end_array() override {
        m_builder.close();
        m_isWhole = m_builder.parent() == nullptr;
        return true;
    }

    bool key(string_t& text) override {
        m_builder.name(QString::fromStdString(text));
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
        constexpr std::size_t shownBytes = 30;
        const std::size_t at = std::min(position - 1, m_text.size());
        const std::size_t start = at - std::min(at, shownBytes);
        const auto shown = [&](std::size_t from, std::size_t count) {
            return QString::fromStdString(std::string(m_text.substr(from, count))).simplified();
        };
        if (m_text.substr(at).starts_with("NaN") || m_text.substr(at).starts_with("Infinity")) {
            throw Unreadable{QObject::tr("%1 is NaN or infinite, which JSON cannot hold").arg(m_builder.path())};
        }
        if (m_isWhole) {
            throw Unreadable{
                QObject::tr("more text follows the document, near “%1”").arg(shown(start, 2 * shownBytes))};
        }
        const QString message = QString::fromUtf8(error.what()).section("; last read", 0, 0);
        const QString cause = message.contains(" - ") ? message.section(" - ", 1) : message.section("] ", 1);
        throw Unreadable{
            QObject::tr("%1 at %2, near “%3”").arg(cause.left(100), m_builder.path(), shown(start, 2 * shownBytes))};
    }

private:
    bool add(Kind kind, QString text) {
        m_builder.add({kind, {}, std::move(text)});
        m_isWhole = m_builder.parent() == nullptr;
        return true;
    }

    bool open(Kind kind) {
        m_builder.open(kind);
        return true;
    }

    std::string_view m_text;
    Builder& m_builder;
    bool m_isWhole = false;
};

} // namespace

void readJson(const QString& text, Builder& builder) {
    const std::string bytes = text.toStdString();
    Events events(bytes, builder);
    Json::sax_parse(bytes, &events);
}

} // namespace pal::document
