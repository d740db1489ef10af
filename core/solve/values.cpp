#include "core/solve/values.h"

#include "core/answer/date.h"
#include "core/answer/match.h"
#include "core/contract/contract.h"
#include "core/protocol/artifacts.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

// Values cross between processes as text, and are read back only inside the next one.
constexpr const char* valueReader = R"(
def __value__(text: str, kind: str) -> object:
    import ast, datetime, fractions, json
    readers = {"date": [datetime.date.fromisoformat], "number": [int, float, fractions.Fraction], "text": []}
    for read in readers.get(kind, [json.loads, ast.literal_eval]):
        try:
            return read(text)
        except Exception:
            pass
    return text
)";
constexpr const char* tableReader = R"(
def __table__(path: str, columns: str) -> object:
    import csv, io, pandas
    kinds = dict(list(csv.reader(io.StringIO(columns)))[1:])
    dates = [name for name, kind in kinds.items() if kind.startswith("datetime")]
    plain = ("object", "str", "category", "int", "uint", "float", "bool")
    return pandas.read_csv(path, dtype={name: kind for name, kind in kinds.items() if kind.lower().startswith(plain)},
                           parse_dates=dates, keep_default_na=False, na_values=[""], float_precision="round_trip",
                           skip_blank_lines=False)
)";

constexpr qsizetype maxShownCharacters = 4000;

/// JSON's spelling of text is Python's too.
QString quoted(const QString& text) {
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

/// A type's check takes any spelling, such as "no" or "$1,200", and Python's readers take one.
QString spelledForPython(const QString& text, AnswerType type) {
    if (const auto truth = type == AnswerType::Boolean ? answer::parseTruth(text) : std::nullopt) {
        return *truth ? "True" : "False";
    }
    if (const auto date = type == AnswerType::Date ? answer::parseDate(text) : std::nullopt) {
        return date->day.toString(Qt::ISODate);
    }
    static const QRegularExpression grouped(R"(\A-?\d{1,3}(,\d{3})+(\.\d+)?\z)");
    static const QRegularExpression plain(R"(\A[-\d./e+]+\z)");
    const bool isNumber = type == AnswerType::Number || type == AnswerType::Integer ||
                          (type == AnswerType::Any && text.contains(grouped));
    return isNumber && !text.contains(plain) ? numberInDigits(text).value_or(text) : text;
}

Value plainValue(const QString& text, AnswerType type) {
    return {text, QString("__value__(%1, '%2')")
                      .arg(quoted(spelledForPython(text, type)), answerTypeNames().at(static_cast<int>(type)))};
}

Value tableValue(const QString& name, const std::string& csv, const QString& columns, const QString& summary) {
    constexpr int shownLines = 6;
    const QString start =
        QString::fromStdString(csv.substr(0, maxShownCharacters / 2)).section('\n', 0, shownLines - 1);
    // A column of numbers that is still text is the usual reason for the next stage to fail.
    const QString types = columns.section('\n', 1).trimmed().replace(',', ' ').replace('\n', ", ");
    return {summary + (types.isEmpty() ? "" : "\nTypes: " + types) + "\nIt starts:\n" + start.trimmed(),
            QString("__table__(%1, %2)").arg(quoted(name + ".csv"), quoted(columns)), csv};
}

const Artifact* tableNamed(const Execution& execution, const char* name) {
    const auto found = std::ranges::find_if(execution.artifacts, [&](const Artifact& artifact) {
        return artifact.kind == Artifact::Kind::Table && artifact.name == name;
    });
    return found == execution.artifacts.end() ? nullptr : &*found;
}

} // namespace

Values valuesOf(const Stage& stage, const Execution& execution) {
    const Template& source = stage.source;
    const QString answer = execution.answer.value_or(QString());
    const Artifact* table = tableNamed(execution, passedTableName);
    const Artifact* columns = tableNamed(execution, passedTypesName);
    Values values;
    if (source.environment.format == Format::Csv) {
        values[stage.name] = tableValue(stage.name, answer.toStdString(), {}, "a table");
    } else if (table != nullptr && columns != nullptr) {
        values[stage.name] = tableValue(stage.name, table->bytes, QString::fromStdString(columns->bytes), answer);
    } else {
        values[stage.name] = plainValue(answer, stage.isWords ? AnswerType::Text : source.answerType);
    }
    const QList<Declared> declared = source.contract ? source.contract->outputs : QList<Declared>();
    const Inputs outputs = declared.isEmpty() ? Inputs() : outputsOf(source, answer);
    for (const Declared& output : declared) {
        values[output.name] = plainValue(outputs.value(output.name), output.lists > 0 ? AnswerType::List : output.type);
    }
    if (declared.size() == 1) {
        values[stage.name] = values[declared.first().name];
    }
    for (Value& value : values) {
        if (value.text.size() > maxShownCharacters) {
            value.text = value.text.first(maxShownCharacters) + "… (the rest is left out here)";
        }
    }
    return values;
}

Template withValues(const Stage& stage, const Values& values) {
    Template source = stage.source;
    Environment& environment = source.environment;
    QString assignments;
    bool hasTable = false;
    for (const QString& name : stage.takes) {
        const auto value = values.find(name);
        // Its giver has held it to its type, and the text may be only its start.
        source.inputDetails.remove(name);
        if (value != values.end()) {
            assignments += QString("globals()[%1] = %2\n").arg(quoted(name), value->python);
            if (value->table) {
                environment.files.push_back({name.toStdString() + ".csv", value->table});
                hasTable = true;
            }
        }
    }
    if (!assignments.isEmpty() && environment.language == Language::Python) {
        environment.preload.insert(0,
                                   valueReader + std::string(hasTable ? tableReader : "") + assignments.toStdString());
        for (const char* module : {"ast", "csv", "datetime", "fractions", "io", "json", hasTable ? "pandas" : "json"}) {
            if (std::ranges::count(environment.modules, module) == 0) {
                environment.modules.emplace_back(module);
            }
        }
    }
    return source;
}

} // namespace pal
