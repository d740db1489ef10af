#include "core/dataset/row_maker.h"

#include "core/answer/answer_type.h"
#include "core/dataset/json_values.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal::dataset {
namespace {

using Kind = Field::Kind;

constexpr qsizetype maxOptions = 26;

auto memberFor(Part part) {
    constexpr std::array members{&Mapping::question, &Mapping::label, &Mapping::solution, &Mapping::context,
                                 &Mapping::choices};
    return members.at(static_cast<std::size_t>(part));
}

QChar letterAt(qsizetype place) {
    return QChar('a' + static_cast<int>(place));
}

std::vector<Field> itemsOf(const Field& field) {
    const bool nests = field.kind == Kind::Array || field.kind == Kind::Object || field.text.startsWith("[\"");
    return nests ? fieldsOf(field.text.toUtf8()).value_or(std::vector<Field>()) : std::vector<Field>();
}

QString textOf(const Field* field) {
    return field == nullptr || field->kind == Kind::Broken ? QString() : field->text.trimmed();
}

bool holdsScores(const Field& field) {
    return nameKey(field.name) == "targetscores";
}

/// What people and programs write where they have no value.
bool isPlaceholder(const QString& label) {
    static const QRegularExpression form(
        R"(^[(\[<]?(?:None|(?i:n[/.]? ?a\.?|tb[acd]|to ?do|null|nil|nan|nat|unknown|missing|pending|blank|empty|)"
        R"(not (?:available|applicable|known))|\\N|[-–—?.…_]{1,4})[)\]>]?$)");
    return label.contains(form);
}

/// Whether it is a number or a date, or working that ends in one.
bool isValue(const QString& label) {
    static const QRegularExpression startsAsOne(R"(^[-+−(.\p{Sc} ]*\d)");
    if (label.contains(startsAsOne)) {
        return true;
    }
    const QString value = answerOfSolution(label).value_or(label);
    return checkType(value, AnswerType::Number) || checkType(value, AnswerType::Date);
}

/// A spreadsheet counts days from 1900. These are the years 1982 to 2036.
bool mayBeDayCount(const QString& label) {
    return label.toInt() >= 30'000 && label.toInt() < 50'000;
}

/// Columns A, B, C or "option A", "option B", "option C", and on.
QStringList letteredColumns(const QStringList& columns) {
    for (const QString stem : {"", "option", "choice"}) {
        QStringList found;
        while (found.size() < maxOptions && !columnNamed(stem + letterAt(found.size()), columns).isEmpty()) {
            found += columnNamed(stem + letterAt(found.size()), columns);
        }
        if (found.size() >= 3) {
            return found;
        }
    }
    return {};
}

/// The right values of BIG-bench's scores, or of a list of answers. Any other list is itself the answer.
QStringList rightValues(const Field& field) {
    static const QStringList plural{"targets", "answers", "ideal", "lsolutions"};
    const std::vector<Field> items = itemsOf(field);
    QStringList values;
    if (holdsScores(field)) {
        double best = 0;
        for (const Field& item : items) {
            best = std::max(best, item.text.toDouble());
        }
        for (const Field& item : items) {
            values += best > 0 && item.text.toDouble() == best ? item.name.trimmed() : QString();
        }
    } else if (const QString key = nameKey(field.name);
               field.kind == Kind::Array &&
               (plural.contains(key) || (key == "target" && !items.empty() && items[0].kind == Kind::Text))) {
        for (const Field& item : items) {
            values += item.text.trimmed();
        }
    } else {
        values += textOf(&field);
    }
    values.removeAll(QString());
    return values;
}

tl::unexpected<Error> noColumn(const QString& what, const QString& part, const QStringList& columns) {
    constexpr qsizetype shown = 30;
    return failure(QObject::tr("no column %1. The columns are %2. Map one with %3=COLUMN.")
                       .arg(what, columns.mid(0, shown).join(", ").left(1000), part));
}

/// Replaces the user's spelling of a column's name, or its number, by the file's.
Result<> resolve(QString& column, const QString& part, const QStringList& columns) {
    const QString named = columnNamed(column, columns);
    const QString found = named.isEmpty() ? columns.value(column.toInt() - 1) : named;
    if (found.isEmpty() && !column.isEmpty()) {
        return noColumn(QObject::tr("is named “%1”").arg(column), part, columns);
    }
    column = found;
    return {};
}

/// Settles the inputs first, so that a column that feeds one is not also put into the question.
Result<> mapInputs(Mapping& mapping, const QStringList& inputs, const QStringList& columns) {
    for (const QString& name : mapping.inputs.keys()) {
        if (!inputs.contains(name)) {
            return failure(QObject::tr("a column is mapped to “%1”, which is no input of the template.").arg(name));
        }
    }
    Result<> result;
    for (const QString& name : inputs) {
        // An input may share its name with a part, as `context` often does.
        auto* part = name == "context" ? &mapping.context : name == "choices" ? &mapping.choices : nullptr;
        if (part != nullptr && *part && !mapping.inputs.contains(name)) {
            mapping.inputs[name] = *std::exchange(*part, QString());
        }
        QString& column = mapping.inputs[name];
        column = column.isEmpty() ? columnNamed(name, columns) : column;
        const Result<> found = column.isEmpty() ? noColumn(QObject::tr("feeds the input “%1”").arg(name), name, columns)
                                                : resolve(column, name, columns);
        result = result ? found : result;
    }
    return result;
}

} // namespace

QString rowProblem(qint64 number, qint64 line, const QString& why) {
    return (number == line ? QObject::tr("Row %1: ").arg(number)
                           : QObject::tr("Row %1 (line %2): ").arg(number).arg(line)) +
           why;
}

Result<RowMaker> RowMaker::fit(const DatasetSource& source, const Records& file, const std::deque<Record>& sample,
                               DatasetLayout& layout) {
    RowMaker maker;
    Mapping& mapping = maker.m_mapping;
    mapping = source.mapping;
    mapping.sheet = layout.mapping.sheet;
    Result<> result = mapInputs(mapping, source.inputs, layout.columns);

    QStringList unused = layout.columns;
    const auto use = [&](const QString& column) {
        unused.removeIf([&](const QString& other) { return other == column || other.startsWith(column + '.'); });
    };
    std::ranges::for_each(mapping.inputs, use);
    const QStringList listed = mapping.choices.value_or("").split(',');
    if (listed.size() > 1 && columnNamed(*mapping.choices, layout.columns).isEmpty()) {
        maker.m_optionColumns = listed;
    } else if (!mapping.choices) {
        maker.m_optionColumns = letteredColumns(unused);
    }
    for (QString& column : maker.m_optionColumns) {
        result = result.and_then([&] { return resolve(column, "choices", layout.columns); });
        use(column);
    }
    if (!maker.m_optionColumns.isEmpty()) {
        mapping.choices = "";
    }
    const std::pair<Part, const char*> parts[] = {{Part::Question, "question"},
                                                  {Part::Label, "label"},
                                                  {Part::Solution, "solution"},
                                                  {Part::Context, "context"},
                                                  {Part::Choices, "choices"}};
    for (const auto& [part, name] : parts) {
        if (auto& column = mapping.*memberFor(part)) {
            const Result<> found = resolve(*column, name, layout.columns);
            result = result ? found : result;
            use(*column);
        }
    }
    for (const auto& [part, name] : parts) {
        if (auto& column = mapping.*memberFor(part); !column) {
            const QString byPlace = (layout.mapping.*memberFor(part)).value_or("");
            column = unused.contains(byPlace) ? byPlace : usualColumn(part, unused);
            use(*column);
            maker.m_guessed += part;
        }
    }

    layout.mapping = mapping;
    for (const Part part : maker.m_guessed) {
        // Unset, it is still looked for in rows that bring new columns.
        if (auto& column = layout.mapping.*memberFor(part); column->isEmpty()) {
            column.reset();
        }
    }
    if (!maker.m_optionColumns.isEmpty()) {
        layout.mapping.choices = maker.m_optionColumns.join(',');
    }
    if (result && mapping.question->isEmpty()) {
        result = noColumn(QObject::tr("is known to hold the question"), "question", layout.columns);
    }
    if (!layout.mapping.label && !unused.isEmpty()) {
        layout.notes +=
            QObject::tr("No column is known to hold the label. Map one with label=COLUMN to grade answers.");
    }
    maker.m_knownColumns = layout.columns;
    maker.m_prefix = file.prefix;
    maker.m_showsScoredChoices = file.showsScoredChoices;
    maker.learnHabits(sample, file.delimiter, layout.notes);
    return result.map([&] { return maker; });
}

void RowMaker::learnHabits(const std::deque<Record>& sample, char delimiter, QStringList& notes) {
    QStringList cells;
    bool allArePlaces = true;
    bool allAreOptions = true;
    bool allAreDayCounts = true;
    constexpr int enoughToTell = 40;
    int told = 0;
    int leadOfValues = 0;
    for (const Record& record : sample) {
        for (const QString& column : m_mapping.inputs) {
            cells += textOf(record.find(column));
        }
        if (const QString label = textOf(fieldFor(Part::Label, record)); !label.isEmpty() && !isPlaceholder(label)) {
            cells += label;
            const QStringList options = optionsIn(record);
            bool isCount = false;
            allArePlaces = allArePlaces && label.toUInt(&isCount) < options.size() && isCount;
            allAreOptions = allAreOptions && options.contains(label);
            leadOfValues += told++ >= enoughToTell ? 0 : isValue(label) ? 1 : -1;
            allAreDayCounts = allAreDayCounts && mayBeDayCount(label);
        }
    }
    m_style = CellStyle::of(cells, delimiter, m_mapping.decimal.value_or(""), notes);
    m_labelsArePlaces = allArePlaces && !allAreOptions;
    if (m_labelsArePlaces) {
        notes += QObject::tr("Each label was read as the place of the right option, counted from 0.");
    }
    if (allAreDayCounts && told > 1) {
        notes += QObject::tr("The labels were read as numbers. If they are dates that a spreadsheet saved as counts of "
                             "days, format them as dates and save again.");
    }
    m_labelsAreValues = leadOfValues > 0;
    for (const Record& record : sample) {
        addNotesOn(record, notes);
    }
}

bool RowMaker::lacksLabel(const Record& record) const {
    const QString label = m_labelsAreValues ? textOf(fieldFor(Part::Label, record)) : QString();
    return isPlaceholder(label) && !optionsIn(record).contains(label);
}

void RowMaker::addNotesOn(const Record& record, QStringList& notes) const {
    constexpr qsizetype mostNotes = 6;
    const Field* field = m_labelsAreValues && notes.size() < mostNotes ? fieldFor(Part::Label, record) : nullptr;
    const QString label = textOf(field);
    if (field != nullptr && lacksLabel(record)) {
        notes += QObject::tr("“%1” stands among numbers or dates, and was read as no label. Its rows are not scored.")
                     .arg(label);
    } else if (constexpr qsizetype longestCell = 30;
               !label.isEmpty() && label.size() <= longestCell && !isValue(label) && optionsIn(record).isEmpty()) {
        notes += QObject::tr("“%1” stands among numbers or dates, and is compared as text.").arg(label);
    }
    notes.removeDuplicates();
}

const Field* RowMaker::fieldFor(Part part, const Record& record) const {
    const QString& column = *(m_mapping.*memberFor(part));
    const Field* field = column.isEmpty() ? nullptr : record.find(column);
    // JSON's rows need not agree on their keys, and the first ones may have had no label.
    if (field != nullptr || part > Part::Label || !m_guessed.contains(part)) {
        return field;
    }
    QStringList names;
    for (const Field& other : record.fields) {
        if (!m_mapping.inputs.values().contains(other.name) &&
            (!column.isEmpty() || !m_knownColumns.contains(other.name))) {
            names += other.name;
        }
    }
    const QString usual = names.isEmpty() ? QString() : usualColumn(part, names);
    return usual.isEmpty() ? nullptr : record.find(usual);
}

QStringList RowMaker::optionsIn(const Record& record) const {
    QStringList options;
    for (const QString& column : m_optionColumns) {
        options += textOf(record.find(column));
    }
    if (const Field* list = fieldFor(Part::Choices, record)) {
        // Hugging Face's sets hold the texts beside their letters.
        const Field* texts = record.find(list->name + ".text");
        for (const Field& item : itemsOf(texts == nullptr ? *list : *texts)) {
            options += item.text.simplified();
        }
    } else if (const Field* scores = m_showsScoredChoices ? record.find("target_scores") : nullptr) {
        for (const Field& item : itemsOf(*scores)) {
            options += item.name.simplified();
        }
    }
    while (!options.isEmpty() && options.last().isEmpty()) {
        options.removeLast();
    }
    static const QRegularExpression ownLetter(R"(^\(?([A-Za-z])(?:\)|[.:] ) ?)");
    QStringList bare;
    for (const QString& option : options) {
        if (const auto mark = ownLetter.match(option); mark.captured(1).toLower() == letterAt(bare.size())) {
            bare += option.mid(mark.capturedEnd());
        }
    }
    return bare.size() == options.size() ? bare : options;
}

Row RowMaker::rowOf(const Record& record, qint64 number) const {
    Row row{number, record.line};
    const Result<> filled = record.problem.isEmpty() ? fill(row, record) : failure(record.problem);
    if (!filled) {
        row.problem = rowProblem(number, record.line, filled.error().message);
    }
    return row;
}

Result<> RowMaker::fill(Row& row, const Record& record) const {
    const Field* question = fieldFor(Part::Question, record);
    const Field* context = fieldFor(Part::Context, record);
    const Field* label = fieldFor(Part::Label, record);
    QList<const Field*> used{question, context, label};
    for (const auto& [name, column] : m_mapping.inputs.asKeyValueRange()) {
        used += record.find(column);
        row.inputs.insert(name, m_style.plainNumber(textOf(used.last())));
    }
    row.inputs.insert("question", textOf(question));
    for (const Field* field : used) {
        if (field != nullptr && field->kind == Kind::Broken) {
            return failure(QObject::tr("“%1” holds %2.").arg(field->name, field->text));
        }
    }
    for (const auto& [name, value] : row.inputs.asKeyValueRange()) {
        if (value.isEmpty()) {
            return failure(
                QObject::tr("it has nothing in “%1”.").arg(m_mapping.inputs.value(name, *m_mapping.question)));
        }
    }
    if (question->kind == Kind::Array || question->kind == Kind::Object) {
        return failure(QObject::tr("“%1” holds a list or an object, where a question is text.").arg(question->name));
    }

    static const QRegularExpression footer(R"((?i)^(?:(?:grand |sub)?totals?|sum|average):?$)");
    if (row.question().contains(footer)) {
        return failure(QObject::tr("it is the table's “%1”, not a question. Delete it.").arg(row.question()));
    }

    QStringList paragraphs{m_prefix, textOf(context), row.question()};
    paragraphs.removeAll(QString());
    QString& text = row.inputs["question"] = paragraphs.join("\n\n");
    const QStringList options = optionsIn(record);
    if (options.size() > maxOptions) {
        return failure(QObject::tr("it has more options than there are letters."));
    }
    if (options.isEmpty()) {
        const QString written = textOf(fieldFor(Part::Choices, record));
        text += written.isEmpty() || written == "[]" ? QString() : '\n' + written;
    } else if (labelFor({}, text).choices.size() != options.size()) {
        for (qsizetype i = 0; i < options.size(); ++i) {
            text += QString("\n(%1) %2").arg(letterAt(i), options[i]);
        }
    }
    row.solution = textOf(fieldFor(Part::Solution, record));
    return label == nullptr || lacksLabel(record) ? Result<>() : addLabel(row, *label, options);
}

Result<> RowMaker::addLabel(Row& row, const Field& field, const QStringList& options) const {
    Label label = labelFor(rightValues(field), row.question());
    if (label.values.isEmpty()) {
        const bool lacksOne = holdsScores(field) && !field.text.isEmpty();
        return lacksOne ? Result<>(failure(QObject::tr("“%1” marks no choice as right.").arg(field.name))) : Result<>();
    }
    if (!options.isEmpty()) {
        label.choices.clear();
        for (const QString& option : options) {
            label.choices.append({letterAt(label.choices.size()), option});
        }
    }
    for (QString& value : label.values) {
        if (const auto answer = field.kind == Kind::Text ? answerOfSolution(value) : std::nullopt) {
            row.solution = std::exchange(value, *answer);
        } else if (m_labelsArePlaces) {
            bool isCount = false;
            if (value.toUInt(&isCount) >= options.size() || !isCount) {
                return failure(QObject::tr("its label is not the place of one of its options."));
            }
            value = QString("(%1)").arg(letterAt(value.toInt()));
        } else {
            value = m_style.plainNumber(label.dayFirst ? value : m_style.plainDate(value));
        }
    }
    row.label = label;
    return {};
}

} // namespace pal::dataset
