// Times the real window. It reads a request on standard input, and writes lists of seconds; see window_rows.py.
#include "ui/main_window.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QRandomGenerator>
#include <QSlider>
#include <Qsci/qsciscintilla.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Json = nlohmann::json;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void idle(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

double longestStallIn(const std::function<void()>& work) {
    double longest = 0;
    auto lastTick = Clock::now();
    const auto tick = [&] { longest = std::max(longest, secondsSince(std::exchange(lastTick, Clock::now()))); };
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    ticker.callOnTimeout(tick);
    ticker.start(1ms);
    work();
    tick();
    return longest;
}

class Driver : public QObject {
public:
    Driver() {
        m_window.resize(1500, 900);
        m_window.show();
        m_timeline->installEventFilter(this);
        m_editor->setFocus();
        idle(300ms);
    }

    Json record(const Json& request) {
        double seconds = 0;
        const double longestStall =
            longestStallIn([&] { seconds = untilTraceShown(request.at("answer"), [&] { setProgram(request); }); });
        const int steps = m_timeline->maximum() + 1;

        Json seeks = Json::array();
        QRandomGenerator random(1);
        while (seeks.size() < request.at("seeks").get<std::size_t>()) {
            const int step = random.bounded(steps - 1);
            const QString position = QString("%L1 of %L2").arg(step + 1).arg(steps);
            seeks.push_back(
                untilPainted([&] { m_timeline->setValue(step); }, [&] { return m_position->text() == position; }));
        }
        return {{"seconds", seconds}, {"stall", longestStall}, {"steps", steps}, {"seeks", seeks}};
    }

    Json type(const Json& request) {
        untilTraceShown(request.at("answer"), [&] { setProgram(request); });
        m_editor->SendScintilla(QsciScintilla::SCI_DOCUMENTEND);
        Json delays = Json::array();
        for (const Json& stroke : request.at("strokes")) {
            const QString text = QString::fromStdString(stroke.at("text"));
            const Qt::Key key = text.isEmpty() ? Qt::Key_Backspace : static_cast<Qt::Key>(text.front().unicode());
            QKeyEvent press(QEvent::KeyPress, key, {}, text);
            const double seconds =
                untilTraceShown(stroke.at("answer"), [&] { QApplication::sendEvent(m_editor, &press); });
            delays.push_back(seconds - pal::ui::EditRunner::pauseMs / 1e3);
        }
        return delays;
    }

    Json author(const Json& request) {
        auto* editor = find<QsciScintilla>("templateEditor");
        editor->setText(QString::fromStdString(request.at("template")));
        editor->setFocus();
        idle(2s);
        const int line = request.at("line");
        editor->setCursorPosition(line, editor->lineLength(line) - 1);
        idle(300ms);
        Json stalls = Json::array();
        for (const QChar digit : QString("12345678901234567890")) {
            QKeyEvent press(QEvent::KeyPress, digit.unicode(), {}, digit);
            stalls.push_back(longestStallIn([&] {
                QApplication::sendEvent(editor, &press);
                idle(400ms);
            }));
        }
        return {{"stalls", stalls}, {"summary", find<QLabel>("examplesSummary")->text().toStdString()}};
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_painted = m_painted || (event->type() == QEvent::Paint && m_isShown && m_isShown());
        return false;
    }

private:
    template <typename Widget>
    Widget* find(const char* name) const {
        auto* widget = m_window.findChild<Widget*>(name);
        return widget != nullptr ? widget : throw std::runtime_error(std::string("the window has no ") + name);
    }

    void setProgram(const Json& request) { m_editor->setText(QString::fromStdString(request.at("program"))); }

    /// The timeline is painted in the same pass as every other pane, so the pass that paints it ends the wait.
    double untilPainted(const std::function<void()>& act, std::function<bool()> isShown) {
        QTimer giveUp;
        giveUp.setSingleShot(true);
        giveUp.start(60s);
        m_isShown = std::move(isShown);
        m_painted = false;
        const auto started = Clock::now();
        act();
        while (!m_painted && giveUp.isActive()) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        const double seconds = secondsSince(started);
        m_isShown = {};
        if (!m_painted) {
            throw std::runtime_error("the window did not show what was expected; its answer is " +
                                     m_answer->text().toStdString());
        }
        return seconds;
    }

    double untilTraceShown(const std::string& answer, const std::function<void()>& act) {
        return untilPainted(act, [&] { return m_answer->text().toStdString() == answer; });
    }

    pal::ui::MainWindow m_window;
    QsciScintilla* m_editor = find<QsciScintilla>("programEditor");
    QSlider* m_timeline = find<QSlider>("timeline");
    QLabel* m_position = find<QLabel>("stepPosition");
    QLabel* m_answer = find<QLabel>("answer");
    std::function<bool()> m_isShown;
    bool m_painted = false;
};

} // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const Json request = Json::parse(std::cin);
    Driver driver;
    std::cout << (request.contains("template")  ? driver.author(request)
                  : request.contains("strokes") ? driver.type(request)
                                                : driver.record(request))
              << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
