#include "core/exchange/formats.h"

#include "core/exchange/yaml_text.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

namespace pal::exchange {
namespace {

constexpr qsizetype maxFields = 100;
constexpr const char* codeField = "generated_code";

struct Predictor {
    QString path;
    QJsonObject state;
};

struct Field {
    QString name;
    QString prefix;
    QString description;
};

void findPredictors(const QJsonObject& object, const QString& path, QMap<QString, QJsonObject>& found) {
    if (object["demos"].isArray()) {
        found.insert(path, object);
        return;
    }
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        findPredictors(entry->toObject(), path.isEmpty() ? entry.key() : path + '.' + entry.key(), found);
    }
}

QString valueText(const QJsonValue& value) {
    if (value.isString() || value.isNull() || value.isUndefined()) {
        return value.toString().trimmed();
    }
    if (value.isBool()) {
        return value.toBool() ? "True" : "False";
    }
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

QString letters(const QString& text) {
    static const QRegularExpression other("[\\W_]", QRegularExpression::UseUnicodePropertiesOption);
    return text.toLower().remove(other);
}

bool isReasoning(const Field& field) {
    return field.name == "reasoning" || field.name == "rationale";
}

class PredictorReader {
public:
    explicit PredictorReader(const Predictor& predictor)
        : m_state(predictor.state), m_demos(m_state["demos"].toArray()),
          m_signature(m_state[m_state.contains("extended_signature") ? "extended_signature" : "signature"].toObject()),
          m_instructions(m_signature["instructions"].toString().trimmed()), m_draft{.name = predictor.path} {}

    /// `answers` holds what each question came to, where a later step saved that.
    Result<Draft> read(const QHash<QString, QString>& answers) {
        if (const qsizetype count = m_signature["fields"].toArray().size(); count < 2 || count > maxFields) {
            return failure(
                QObject::tr("A predictor needs a signature of 2 to %1 fields, as DSPy 2.5 and later save it.")
                    .arg(maxFields));
        }
        splitFields(readFields());
        readSettings();
        m_draft.turns.append({Role::System, systemMessage()});
        readDemos(answers);
        QJsonObject places;
        for (const Field& input : m_inputs) {
            places[input.name] = slotFor(input.name);
            if (!input.description.isEmpty()) {
                m_draft.inputs[input.name] = {{"description", yamlString(input.description)}};
            }
        }
        m_draft.turns.append({Role::User, labelled(m_inputs, places)});
        return m_draft;
    }

private:
    /// DSPy saves no field's name, but its default prefix and description are made from it.
    QList<Field> readFields() {
        static const QRegularExpression named(R"(^\$\{(\w+)\}$)");
        static const QRegularExpression word("^\\w+\\z", QRegularExpression::UseUnicodePropertiesOption);
        static const QRegularExpression gaps("\\W+", QRegularExpression::UseUnicodePropertiesOption);
        for (const QJsonValue demo : m_demos) {
            for (const QString& key : demo.toObject().keys()) {
                m_unusedKeys.insert(key);
            }
        }
        m_unusedKeys.remove("augmented");
        QMap<QString, QString> keyFor;
        for (const QString& key : std::as_const(m_unusedKeys)) {
            if (key.contains(word)) {
                keyFor[letters(key)] = key;
            }
        }
        if (m_unusedKeys.contains(codeField) || m_instructions.contains(codeField)) {
            keyFor["code"] = codeField;
        }
        QList<Field> fields;
        for (const QJsonArray saved = m_signature["fields"].toArray(); const QJsonValue entry : saved) {
            Field field{.prefix = entry["prefix"].toString(), .description = entry["description"].toString()};
            if (field.prefix.startsWith("Reasoning:")) {
                field = {m_unusedKeys.contains("rationale") ? "rationale" : "reasoning", "Reasoning:", ""};
            } else if (const auto match = named.match(field.description); match.hasMatch()) {
                field = {match.captured(1), field.prefix, ""};
            } else {
                const QString spelt = field.prefix.toLower().replace(gaps, " ").trimmed().replace(' ', '_');
                field.name = keyFor.value(letters(field.prefix),
                                          spelt.isEmpty() ? QString("field%1").arg(fields.size() + 1) : spelt);
            }
            fields.append(field);
        }
        QList<Field*> unmatched;
        for (Field& field : fields) {
            if (!m_unusedKeys.remove(field.name) && !isReasoning(field) && field.name != codeField) {
                unmatched.append(&field);
            }
        }
        // An optimiser may have rewritten one prefix.
        if (unmatched.size() == 1 && m_unusedKeys.size() == 1 && m_unusedKeys.begin()->contains(word)) {
            unmatched.first()->name = *std::exchange(m_unusedKeys, {}).begin();
            m_draft.losses.append(QObject::tr("The demos' “%1” was taken for the field “%2”.")
                                      .arg(unmatched.first()->name, unmatched.first()->prefix));
        }
        return fields;
    }

    /// Nor does it save which are inputs, but they come first.
    void splitFields(const QList<Field>& fields) {
        static const QRegularExpression stated("^Given the fields (.*), produce the fields ");
        qsizetype count = std::find_if(fields.begin() + 1, fields.end(), isReasoning) - fields.begin();
        if (count == fields.size()) {
            count = stated.match(m_instructions).captured(1).count('`') / 2;
        }
        if (count == 0 || count >= fields.size()) {
            count = fields.size() - 1;
            if (count > 1) {
                m_draft.losses.append(
                    QObject::tr("The file does not say which fields are inputs, so all but “%1” were taken for inputs.")
                        .arg(fields.last().name));
            }
        }
        m_inputs = fields.first(count);
        m_outputs = fields.sliced(count);
        const auto code = std::ranges::find_if(
            m_outputs, [](const Field& field) { return field.name == codeField || field.name == "code"; });
        m_isProgram = code != m_outputs.end();
        const auto answer = m_isProgram ? code : std::ranges::find(m_outputs, "answer", &Field::name);
        m_result = m_outputs.takeAt(answer == m_outputs.end() ? m_outputs.size() - 1 : answer - m_outputs.begin());
    }

    void readSettings() {
        if (!m_isProgram) {
            m_draft.settings.append(Setting{"method", std::ranges::any_of(m_outputs, isReasoning) ? "cot" : "direct"});
        }
        for (const QString finisher : {"final_answer", "SUBMIT"}) {
            if (m_isProgram && m_instructions.contains(finisher + '(')) {
                m_draft.settings.append(
                    {"preload", yamlString(QString("def %1(value=None, **fields):\n"
                                                   "    global answer\n"
                                                   "    answer = fields or value\n"
                                                   "    if isinstance(answer, dict) and len(answer) == 1:\n"
                                                   "        [answer] = answer.values()\n")
                                               .arg(finisher))});
            }
        }
        QJsonObject model = m_state["lm"].toObject();
        for (const QString key : {"temperature", "max_tokens"}) {
            if (const QJsonValue value = model.take(key); value.isDouble()) {
                m_draft.settings.append({key, valueText(value)});
            }
        }
        if (!model.isEmpty()) {
            m_draft.losses.append(QObject::tr(
                "The choice of model, and its settings other than temperature and max_tokens, are left out."));
        }
        for (const QString key : {"traces", "train"}) {
            if (!m_state[key].toArray().isEmpty()) {
                m_draft.losses.append(QObject::tr("The predictor's “%1” is left out.").arg(key));
            }
        }
        m_draft.losses.append(QObject::tr("DSPy's own wording and field markers are not in the file, so the demos are "
                                          "laid out as plain chat turns."));
    }

    [[nodiscard]] QString systemMessage() const {
        QStringList lines{m_instructions};
        for (const Field& field : m_inputs + m_outputs + QList<Field>{m_result}) {
            if (!field.description.isEmpty()) {
                lines.append(field.prefix + ' ' + field.description);
            }
        }
        lines.append(m_isProgram ? "Put the program in a Python fence." : "End with “The answer is …”.");
        return lines.join('\n').trimmed();
    }

    static QString labelled(const QList<Field>& fields, const QJsonObject& values) {
        QStringList lines;
        for (const Field& field : fields) {
            if (const QString text = valueText(values[field.name]); !text.isEmpty()) {
                lines.append(isReasoning(field) ? text : field.prefix + ' ' + text);
            }
        }
        return lines.join('\n');
    }

    void readDemos(const QHash<QString, QString>& answers) {
        qsizetype incomplete = 0;
        for (const QJsonValue entry : m_demos) {
            const QJsonObject demo = entry.toObject();
            const QString asked = labelled(m_inputs, demo);
            const QString result = valueText(demo[m_result.name]);
            if (asked.isEmpty() || result.isEmpty()) {
                ++incomplete;
                continue;
            }
            const QString ending = !m_isProgram ? "The answer is " + result + (result.endsWith('.') ? "" : ".")
                                   : result.contains("```") ? result
                                                            : "```python\n" + result + "\n```";
            const QString expected = m_isProgram ? answers.value(valueText(demo[m_inputs.first().name])) : "";
            m_draft.turns.append({Role::User, asked});
            m_draft.turns.append(
                {Role::Assistant, (labelled(m_outputs, demo) + '\n' + ending).trimmed(), expected.simplified()});
        }
        if (incomplete > 0) {
            m_draft.losses.append(QObject::tr("Demos with no input or no “%1” are left out: %2 of %3.")
                                      .arg(m_result.name)
                                      .arg(incomplete)
                                      .arg(m_demos.size()));
        }
        if (m_demos.isEmpty()) {
            m_draft.losses.append(QObject::tr("The predictor has no demos, so the template has no examples."));
        }
        if (m_isProgram) {
            m_unusedKeys.remove("answer");
        }
        if (QStringList keys = m_unusedKeys.values(); !keys.isEmpty()) {
            keys.sort();
            m_draft.losses.append(
                QObject::tr("The demos' values that are not in the signature are left out: %1.").arg(keys.join(", ")));
        }
    }

    const QJsonObject m_state;
    const QJsonArray m_demos;
    const QJsonObject m_signature;
    const QString m_instructions;
    Draft m_draft;
    QSet<QString> m_unusedKeys;
    QList<Field> m_inputs;
    QList<Field> m_outputs; ///< Those before the result.
    Field m_result;
    bool m_isProgram = false;
};

/// The answer that each demo of `predictors` gives, under each of that demo's values.
QHash<QString, QString> answersIn(const QList<Predictor>& predictors) {
    QHash<QString, QString> answers;
    for (const Predictor& predictor : predictors) {
        for (const QJsonArray demos = predictor.state["demos"].toArray(); const QJsonValue demo : demos) {
            const QString answer = valueText(demo["answer"]);
            for (const QJsonObject values = demo.toObject(); const QJsonValue value : values) {
                if (const QString key = valueText(value); !answer.isEmpty()) {
                    answers[key] = answers.value(key, answer) == answer ? answer : ""; // A shared value tells nothing.
                }
            }
        }
    }
    return answers;
}

/// Takes out the later steps of the ProgramOfThought that starts at `path`, whose work is the workbench's own.
QList<Predictor> takeLaterSteps(const QString& path, QMap<QString, QJsonObject>& states) {
    QList<Predictor> steps;
    for (const char* step : {"code_regenerate", "generate_answer", "generate_output"}) {
        if (const QString other = QString(path).replace("code_generate", step);
            other != path && states.contains(other)) {
            steps.append({other, states.take(other)});
        }
    }
    return steps;
}

} // namespace

Result<QList<Draft>> readDspy(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError) {
        return failure(error.error == QJsonParseError::DeepNesting
                           ? QObject::tr("This is nested deeper than the limit of 1,024 levels.")
                           : QObject::tr("This is not valid JSON: %1.").arg(error.errorString()),
                       static_cast<int>(bytes.left(error.offset).count('\n') + 1));
    }
    QMap<QString, QJsonObject> states;
    findPredictors(document.object(), "", states);
    if (states.isEmpty()) {
        return failure(QObject::tr("This is not a saved DSPy program: nothing in it has “demos”. Save one with "
                                   "program.save(\"program.json\")."));
    }
    QList<Draft> drafts;
    while (!states.isEmpty()) {
        const QString path = states.firstKey(); // code_generate sorts before the later steps.
        const Predictor predictor{path, states.take(path)};
        const QList<Predictor> later = takeLaterSteps(path, states);
        auto draft = PredictorReader(predictor).read(answersIn(later + QList<Predictor>{predictor}));
        if (!draft) {
            return tl::unexpected(draft.error());
        }
        for (const Predictor& step : later) {
            draft->losses.append(
                QObject::tr("The step “%1” is left out: the workbench repairs programs and takes their answers itself.")
                    .arg(step.path));
        }
        drafts.append(*draft);
    }
    return drafts;
}

} // namespace pal::exchange
