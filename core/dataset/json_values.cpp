#include "core/dataset/json_values.h"

#include <nlohmann/json.hpp>

namespace pal::dataset {
namespace {

using Json = nlohmann::json;
using Kind = Field::Kind;

/// Collects the outermost value's members, and writes what lies deeper back as JSON.
class FieldCollector : public Json::json_sax_t {
public:
    std::vector<Field> fields;
    QString problem;

    bool null() override { return scalar(m_depth > 1 ? "null" : "", Kind::Text); }
    bool boolean(bool value) override { return scalar(value ? "true" : "false", Kind::Text); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value), Kind::Number); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value), Kind::Number); }
    bool number_float(number_float_t, const string_t& digits) override {
        // The parser has put the C locale's decimal mark there, which Qt sets to the user's.
        string_t text = digits;
        std::ranges::replace(text, ',', '.');
        return scalar(text, Kind::Number);
    }
    bool string(string_t& text) override { return scalar(m_depth > 1 ? Json(text).dump() : text, Kind::Text); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open("{"); }
    bool start_array(std::size_t) override { return open("["); }
    bool end_object() override { return close('}', Kind::Object); }
    bool end_array() override { return close(']', Kind::Array); }

    bool key(string_t& name) override {
        if (m_depth > 1) {
            append(Json(name).dump() + ": ");
        } else {
            m_name = QString::fromStdString(name);
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        const QString cause = QString(error.what()).section("; last read", 0, 0).section(" - ", -1).left(120);
        problem = QObject::tr("it is not valid JSON at byte %1 (%2).").arg(position).arg(cause);
        return false;
    }

private:
    void append(const std::string& text) {
        const bool follows = !m_nested.empty() && std::string_view("[{ ").find(m_nested.back()) == std::string::npos;
        m_nested += (follows ? ", " : "") + text;
    }

    bool add(const std::string& text, Kind kind) {
        fields.push_back({m_name, QString::fromStdString(text), kind});
        if (fields.size() > maxColumns) {
            problem = tooManyColumns();
        }
        return problem.isEmpty();
    }

    bool scalar(const std::string& text, Kind kind) {
        if (m_depth <= 1) {
            return add(text, kind);
        }
        append(text);
        return true;
    }

    bool open(const std::string& bracket) {
        if (++m_depth > maxNesting) {
            problem = QObject::tr("it is nested deeper than the limit of %1.").arg(maxNesting);
        } else if (m_depth > 1) {
            append(bracket);
        }
        return problem.isEmpty();
    }

    bool close(char bracket, Kind kind) {
        if (m_depth-- > 1) {
            m_nested += bracket;
        }
        return m_depth != 1 || add(std::exchange(m_nested, {}), kind);
    }

    int m_depth = 0;
    QString m_name;
    std::string m_nested;
};

} // namespace

qsizetype ValueEnd::feed(QByteArrayView piece) {
    const char* const bytes = piece.data();
    for (qsizetype i = 0, size = piece.size(); i < size; ++i) {
        const char c = bytes[i];
        if (m_inString) {
            m_inString = m_escaped || c != '"';
            m_escaped = !m_escaped && c == '\\';
            m_found = !m_inString && m_depth == 0;
        } else if (c == '"') {
            m_inString = true;
        } else if (c == '{' || c == '[') {
            ++m_depth;
        } else if (m_depth == 0 && (c == '}' || c == ']' || c == ',' || c == '\n')) {
            m_found = true;
            return i;
        } else if (c == '}' || c == ']') {
            m_found = --m_depth == 0;
        }
        if (m_found) {
            return i + 1;
        }
    }
    return piece.size();
}

Result<std::vector<Field>> fieldsOf(QByteArrayView json) {
    FieldCollector collector;
    if (!Json::sax_parse(json.begin(), json.end(), &collector)) {
        return failure(collector.problem);
    }
    return std::move(collector.fields);
}

} // namespace pal::dataset
