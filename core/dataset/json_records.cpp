#include "core/dataset/json_records.h"

#include "core/dataset/json_values.h"
#include "core/dataset/text_source.h"
#include "core/dataset/usual_names.h"

#include <QHash>

namespace pal::dataset {
namespace {

/// Steps over whole values without parsing them, so that a document of any size is read a row at a time.
class JsonText : public TextSource {
public:
    using TextSource::TextSource;

    /// The next byte outside spaces, comments and Markdown's fences, or 0 at the end.
    char peek() {
        for (QByteArrayView piece; !(piece = rest()).isEmpty();) {
            if (piece.startsWith("//") || piece.startsWith("```") || piece.startsWith("# ")) {
                readLine();
            } else if (piece[0] == ' ' || piece[0] == '\n' || piece[0] == '\t') {
                skip(1);
            } else {
                return piece[0];
            }
        }
        return 0;
    }

    bool take(char sign) {
        const bool found = peek() == sign;
        skip(found ? 1 : 0);
        return found;
    }

    /// Keeps no more than a little over `keptBytes` of it.
    QByteArray readValue(qint64 keptBytes = maxRowBytes) {
        peek();
        QByteArray value;
        ValueEnd end;
        for (QByteArrayView piece; !end.found() && !(piece = rest()).isEmpty();) {
            const qsizetype length = end.feed(piece);
            value += piece.first(value.size() > keptBytes ? 0 : length);
            skip(length);
        }
        return value;
    }

    /// The name of an object's next member, up to its value.
    std::optional<QString> readName() {
        take(',');
        const auto name = peek() == '"' ? fieldsOf(readValue()) : failure({});
        return name && take(':') ? std::optional(name->front().text) : std::nullopt;
    }

    tl::unexpected<Error> broken() {
        const QString message = peek() == 0 ? QObject::tr("it ends at line %1, in the middle of its JSON.")
                                            : QObject::tr("its JSON is broken at line %1.");
        return error() ? tl::unexpected(*error()) : failure(message.arg(line()), static_cast<int>(line()));
    }
};

/// What the file's first object holds. It is read ahead, since task_prefix may follow the examples.
struct Outline {
    QStringList names;
    QStringList arraysOfObjects;
    QHash<QString, QString> settings;
    bool firstIsOneLine = false;
    bool isWholeFile = false;

    /// The member that holds the rows. Empty if the object is a row itself.
    [[nodiscard]] QString rowsName() const {
        if (!isWholeFile) {
            return {};
        }
        for (const QString name : {"examples", "data", "rows", "questions", "tests", "test", "items", "records"}) {
            if (const QString found = columnNamed(name, arraysOfObjects); !found.isEmpty()) {
                return found;
            }
        }
        const QString question = usualColumn(Part::Question, names);
        return question.isEmpty() ? arraysOfObjects.value(0) : arraysOfObjects.contains(question) ? question : "";
    }
};

Result<Outline> outlineOf(const TextFile& file) {
    JsonText text(file);
    text.take('{');
    const qint64 firstLine = text.line();
    Outline outline;
    while (!text.take('}')) {
        const auto name = text.readName();
        if (!name || outline.names.size() == maxColumns) {
            return text.broken();
        }
        outline.names += *name;
        const QByteArray value = text.readValue(text.peek() == '[' ? 1000 : maxRowBytes);
        if (value.startsWith('[')) {
            if (value.mid(1).trimmed().startsWith('{') || value.mid(1).trimmed().startsWith(']')) {
                outline.arraysOfObjects += *name;
            }
        } else if (*name == "task_prefix" || *name == "append_choices_to_input") {
            const auto setting = fieldsOf(value);
            if (!setting || setting->empty()) {
                return text.broken();
            }
            outline.settings.insert(*name, setting->front().text);
        }
    }
    outline.firstIsOneLine = text.line() == firstLine;
    outline.isWholeFile = text.peek() == 0;
    return outline;
}

Record recordOf(const QByteArray& json, qint64 line) {
    if (json.size() > maxRowBytes) {
        return {.line = line, .problem = rowTooLong()};
    }
    auto fields = fieldsOf(json);
    if (!fields) {
        return {.line = line, .problem = fields.error().message};
    }
    if (json.startsWith('"')) {
        return {line, {{"question", fields->front().text}}};
    }
    if (!json.startsWith('{')) {
        return {.line = line, .problem = QObject::tr("it is no JSON object.")};
    }
    Record record{line};
    for (Field& field : *fields) {
        field.name = field.name.simplified();
        record.fields.push_back(field);
        // Members one level down are columns too, as in promptfoo's vars.question.
        if (field.kind == Field::Kind::Object && field.name != "target_scores") {
            for (const Field& member : fieldsOf(field.text.toUtf8()).value_or(std::vector<Field>())) {
                const QString name = field.name.left(100) + '.' + member.name.simplified();
                record.fields.push_back({name, member.text, member.kind});
            }
        }
    }
    return record;
}

class JsonRecords : public Records {
public:
    enum class Shape : std::uint8_t { Lines, Values, Array, ArrayInObject };

    JsonRecords(const TextFile& file, Shape shape, const QString& rowsName = {}) : m_text(file), m_shape(shape) {
        layout.format = shape == Shape::Lines ? "JSON Lines" : "JSON";
        if (shape == Shape::ArrayInObject) {
            m_text.take('{');
            for (auto name = m_text.readName(); name && name != rowsName; name = m_text.readName()) {
                m_text.readValue(0);
            }
        }
        m_inArray = (shape == Shape::Array || shape == Shape::ArrayInObject) && m_text.take('[');
    }

    Result<std::optional<Record>> next() override {
        if (m_inArray && m_text.take(']')) {
            m_inArray = false;
            m_ended = m_shape == Shape::ArrayInObject;
            if (!m_ended && m_text.peek() != 0) {
                return m_text.broken();
            }
        }
        if (m_ended || (m_text.peek() == 0 && !m_inArray && !m_text.error())) {
            return std::nullopt;
        }
        const qint64 line = m_text.line();
        const QByteArray json = m_shape == Shape::Lines ? m_text.readLine() : m_text.readValue();
        const bool parted = m_shape == Shape::Lines || m_text.take(',') || !m_inArray || m_text.peek() == ']';
        if (json.isEmpty() || !parted || m_text.error()) {
            return m_text.broken();
        }
        // Files that were joined keep their byte order marks.
        return recordOf(json.startsWith("\xEF\xBB\xBF") ? json.mid(3) : json, line);
    }

    [[nodiscard]] double progress() const override { return m_text.progress(); }

private:
    JsonText m_text;
    Shape m_shape;
    bool m_inArray = false;
    bool m_ended = false;
};

} // namespace

Result<std::unique_ptr<Records>> openJson(const TextFile& file) {
    using enum JsonRecords::Shape;
    JsonText start(file);
    if (const char first = start.peek(); first != '{') {
        return std::make_unique<JsonRecords>(file, first == '[' ? Array : Lines);
    }
    const auto outline = outlineOf(file);
    if (!outline) {
        // One broken line does not spoil the others, where each starts an object.
        const bool opensAlone = start.readLine().trimmed() == "{";
        if (opensAlone || (start.peek() != '{' && file.path.endsWith(".json", Qt::CaseInsensitive))) {
            return tl::unexpected(outline.error());
        }
        return std::make_unique<JsonRecords>(file, Lines);
    }
    const QString rowsName = outline->rowsName();
    if (rowsName.isEmpty()) {
        return std::make_unique<JsonRecords>(file, outline->firstIsOneLine ? Lines : Values);
    }
    auto records = std::make_unique<JsonRecords>(file, ArrayInObject, rowsName);
    records->prefix = outline->settings.value("task_prefix").trimmed();
    // BIG-bench, whose tasks list their metrics, shows the choices unless it is told not to.
    const QString byDefault = outline->names.contains("metrics") ? "true" : "false";
    records->showsScoredChoices = outline->settings.value("append_choices_to_input", byDefault) == "true";
    if (outline->arraysOfObjects.size() > 1) {
        records->layout.notes +=
            QObject::tr("Of the lists %1, only %2 was read.").arg(outline->arraysOfObjects.join(", "), rowsName);
    }
    return records;
}

} // namespace pal::dataset
