#pragma once

#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"
#include "ui/main_window.h"

#include <QAbstractItemView>

namespace pal::test {

/// Works the real window as a user would, finding its parts by name.
class Driver {
public:
    /// Starts with a data folder of its own, and waits for the example.
    Driver();

    void restart();
    /// Without closing, as after a crash.
    void killAndRestart();

    template <typename Part>
    [[nodiscard]] Part& find(const char* name) const {
        Part* part = window->findChild<Part*>(name);
        if (part == nullptr) {
            qFatal("The window has no %s", name);
        }
        return *part;
    }

    /// What a label, message bar, editor or list shows.
    [[nodiscard]] QString text(const char* name) const;
    /// Replaces the text of a field or editor.
    void type(const char* name, const QString& text) const;
    /// Types a program, and waits until it has run.
    void runProgram(const QString& program) const;
    void trigger(const char* action) const;
    void press(const QKeySequence& keys) const;
    void clickButton(const QString& startOfText) const;
    void clickRow(const char* list, int row) const;
    void showTab(const char* tabs, int index) const;

    /// Points the window at `server`, and runs a question.
    void ask(const QString& question, const QString& address = {}) const;
    /// Does this to the next modal dialog that opens.
    static void answerDialog(const std::function<void(QWidget&)>& answer);

    ScriptedServer server;
    std::unique_ptr<ui::MainWindow> window;
};

} // namespace pal::test

#define PAL_TRY_SHOWS(driver, name, part)                                                                              \
    QTRY_VERIFY2_WITH_TIMEOUT((driver).text(name).contains(part), qPrintable((driver).text(name)), 20'000)
