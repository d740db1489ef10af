#include "core/teach/handout/record.h"

#include "core/debug/inspect.h"
#include "core/debug/lookup.h"
#include "core/debug/working.h"
#include "core/trace/repr.h"
#include "core/trace/step.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QObject>

#include <algorithm>
#include <set>
#include <utility>

namespace pal::handout {
namespace {

constexpr std::size_t mostSteps = 1000;
constexpr std::size_t lastSteps = 50;
/// Once the texts fill this, only the last steps are added.
constexpr qsizetype mostCharacters = 500'000;
constexpr int mostVariables = 40;
constexpr std::size_t valueRoom = 200;
constexpr std::size_t happenedRoom = 600;
constexpr std::size_t outputRoom = 20'000;

class Recorder {
public:
    explicit Recorder(const Execution& execution)
        : m_trace(*execution.trace), m_output(execution.outputView()), m_timeline(m_trace),
          m_workings(m_timeline, m_output), m_cursor(m_trace) {}

    Record record(Start start) {
        const std::size_t size = m_trace.size();
        const std::size_t tail = size - std::min(size, lastSteps);
        for (std::size_t step = 0; step < tail && step < mostSteps - lastSteps && m_characters < mostCharacters;
             ++step) {
            add(step);
        }
        for (std::size_t step = tail; step < size; ++step) {
            add(step);
        }
        const auto onLine = std::ranges::find(m_record.steps, start.line, &Record::Step::line);
        const qsizetype first = start.line > 0 && onLine != m_record.steps.end() ? onLine - m_record.steps.begin()
                                : start.otherwiseFirst                           ? 0
                                                                                 : m_record.steps.size() - 1;
        const QJsonObject whole{{"start", first},
                                {"place", QObject::tr("Step %2 of %L1").arg(size)},
                                {"output", QString::fromStdString(trace::shortened(m_output, 0, outputRoom))},
                                {"texts", m_texts},
                                {"steps", m_steps}};
        m_record.json = QString::fromUtf8(QJsonDocument(whole).toJson(QJsonDocument::Compact));
        return m_record;
    }

private:
    /// Most names and values last for many steps, so each text is kept once.
    qsizetype placeOf(const QString& text) {
        if (!m_places.contains(text)) {
            m_places.insert(text, m_texts.size());
            m_texts << text;
            m_characters += text.size();
        }
        return m_places[text];
    }

    qsizetype placeOf(std::string_view text) { return placeOf(QString::fromUtf8(text.data(), std::ssize(text))); }

    /// A row is a name, a value, and 1 if it changed; or a heading alone.
    QJsonArray variables() {
        QJsonArray rows;
        const auto& frames = m_cursor.state().frames();
        int count = 0;
        for (const std::size_t depth : std::set<std::size_t, std::greater<>>{frames.size() - 1, 0}) {
            bool titled = frames.size() == 1;
            for (const auto& [name, value] : frames[depth].variables) {
                if (value < m_cursor.state().preloadEnd() || debug::isDefinition(m_cursor, value) ||
                    ++count > mostVariables) {
                    continue;
                }
                if (!std::exchange(titled, true)) {
                    const QString function =
                        depth == 0 ? "" : QString::fromStdString(std::string(m_trace.name(frames[depth].function)));
                    rows.append(
                        QJsonArray{placeOf(depth == 0 ? QObject::tr("Global") : QObject::tr("In %1()").arg(function))});
                }
                rows.append(QJsonArray{placeOf(m_trace.name(name)), placeOf(repr(m_cursor, value, valueRoom)),
                                       debug::changedAt(m_cursor, value) ? 1 : 0});
            }
        }
        if (count > mostVariables) {
            rows.append(QJsonArray{placeOf(QObject::tr("… %L1 more").arg(count - mostVariables))});
        }
        return rows;
    }

    /// In the units of a JavaScript string; -1 once all that the page holds is printed.
    [[nodiscard]] qsizetype printed() const {
        const std::size_t bytes = m_cursor.state().printed();
        return bytes >= std::min(outputRoom, m_output.size())
                   ? -1
                   : QString::fromUtf8(m_output.data(), static_cast<qsizetype>(bytes)).size();
    }

    void add(std::size_t index) {
        m_cursor.seek(index);
        const debug::Working working = m_workings.at(index);
        const std::string happened = working.with(describeStep(m_cursor, m_output, valueRoom).summary());
        const Record::Step step{index, static_cast<int>(m_trace.mark(index).line),
                                happened.empty() ? QObject::tr("no value changes")
                                                 : QString::fromStdString(trace::shortened(happened, 0, happenedRoom))};
        m_record.steps << step;
        m_steps << QJsonObject{{"number", static_cast<qint64>(index + 1)},
                               {"line", step.line},
                               {"working", placeOf(trace::shortened(working.text(), 0, valueRoom))},
                               {"happened", placeOf(step.happened)},
                               {"variables", variables()},
                               {"printed", printed()}};
    }

    const trace::Trace& m_trace;
    std::string_view m_output;
    debug::Timeline m_timeline;
    debug::WorkingReader m_workings;
    trace::Cursor m_cursor;
    Record m_record;
    QJsonArray m_steps;
    QJsonArray m_texts;
    QHash<QString, qsizetype> m_places;
    qsizetype m_characters = 0;
};

} // namespace

Record recordOf(const Execution& execution, Start start) {
    return Recorder(execution).record(start);
}

} // namespace pal::handout
