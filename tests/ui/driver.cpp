#include "tests/ui/driver.h"

#include "ui/panes/model_picker.h"
#include "ui/widgets/message_bar.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <Qsci/qsciscintilla.h>

namespace pal::test {
namespace {

QString textOf(const QAbstractItemModel& model, const QModelIndex& parent, int columns) {
    QString text;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < columns; ++column) {
            text += model.index(row, column, parent).data().toString().replace('\n', ": ") +
                    (column + 1 < columns ? " = " : "\n");
        }
        text += textOf(model, model.index(row, 0, parent), columns);
    }
    return text;
}

void waitUntil(const std::function<bool()>& done) {
    if (!QTest::qWaitFor(done, 20'000)) {
        qFatal("The window never got there");
    }
}

} // namespace

Driver::Driver() {
    static int count = 0;
    qputenv("PALWB_HOME", scratchPath(QString("window-%1").arg(++count)).toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    killAndRestart();
    window->resize(1366, 768);
    waitUntil([&] { return !text("stepPosition").isEmpty(); });
}

void Driver::restart() {
    window->close();
    killAndRestart();
}

void Driver::killAndRestart() {
    window.reset();
    window = std::make_unique<ui::MainWindow>();
    window->show();
    window->activateWindow();
    waitUntil([&] { return window->isActiveWindow(); });
}

QString Driver::text(const char* name) const {
    QWidget* part = &find<QWidget>(name);
    if (const auto* bar = qobject_cast<ui::MessageBar*>(part)) {
        return bar->text();
    }
    if (const auto* editor = qobject_cast<QsciScintilla*>(part)) {
        return editor->text();
    }
    if (const auto* view = qobject_cast<QAbstractItemView*>(part)) {
        return textOf(*view->model(), {}, view->inherits("QTreeView") ? 2 : 1);
    }
    return part->property(part->inherits("QAbstractScrollArea") ? "plainText" : "text").toString();
}

void Driver::type(const char* name, const QString& text) const {
    QWidget& field = find<QWidget>(name);
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty()) {
        QTest::keyClick(&field, Qt::Key_Delete);
    } else {
        QKeyEvent typed(QEvent::KeyPress, 0, Qt::NoModifier, text);
        QApplication::sendEvent(&field, &typed);
    }
}

void Driver::runProgram(const QString& program) const {
    type("programEditor", program);
    waitUntil([&] { return text("attemptDetails").contains("Outcome"); });
}

void Driver::trigger(const char* action) const {
    find<QAction>(action).trigger();
}

void Driver::press(const QKeySequence& keys) const {
    QTest::keySequence(window->focusWidget(), keys);
}

void Driver::clickButton(const QString& startOfText) const {
    for (QPushButton* button : window->findChildren<QPushButton*>()) {
        if (button->text().startsWith(startOfText)) {
            button->click();
            return;
        }
    }
    qFatal("The window has no button %s", qPrintable(startOfText));
}

void Driver::clickRow(const char* list, int row) const {
    auto& view = find<QAbstractItemView>(list);
    const QModelIndex index = view.model()->index(row, 0);
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    QApplication::processEvents();
}

void Driver::showTab(const char* tabs, int index) const {
    find<QTabBar>(tabs).setCurrentIndex(index);
}

void Driver::ask(const QString& question, const QString& address) const {
    find<ui::ModelPicker>("modelPicker").choose({"openai:scripted", address.isNull() ? server.baseUrl() : address});
    type("question", question);
    press(Qt::CTRL | Qt::Key_Return);
}

void Driver::answerDialog(const std::function<void(QWidget&)>& answer) {
    QTimer::singleShot(10, [answer] {
        QWidget* dialog = QApplication::activeModalWidget();
        dialog != nullptr ? answer(*dialog) : answerDialog(answer);
    });
}

} // namespace pal::test
