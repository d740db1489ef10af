#pragma once

#include "core/answer/document/datum.h"

// What the readers of the formats share.
namespace pal::document {

/// Thrown with a clause that says what is wrong.
struct Unreadable {
    QString why;
};

/// Makes a document out of a parser's events, within the limits, and refuses a repeated key.
class Builder {
public:
    /// For the next datum.
    void name(QString name) { m_name = std::move(name); }
    /// Adds a whole datum.
    void add(Datum datum);
    void open(Datum::Kind kind);
    /// Gives what was closed, which lasts until the next call.
    const Datum& close();

    /// The innermost open datum, or null.
    [[nodiscard]] const Datum* parent() const { return m_open.empty() ? nullptr : &m_open.back(); }
    /// Of the next datum, in a JSON or YAML document.
    [[nodiscard]] QString path() const;
    Datum take() { return std::move(m_root); }

private:
    void count(const Datum& datum, std::size_t depth);
    const Datum& place(Datum datum);

    std::vector<Datum> m_open;
    Datum m_root;
    QString m_name;
    std::size_t m_values = 0;
    qsizetype m_characters = 0;
};

void readJson(const QString& text, Builder& builder);
void readXml(const QString& text, Builder& builder);
void readYaml(const QString& text, Builder& builder);
void readCsv(const QString& text, Builder& builder);

} // namespace pal::document
