#include "tests/ui/datasets_driver.h"

#include "ui/panes/model_picker.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <Qsci/qsciscintilla.h>

namespace pal::test {

constexpr int patience = 20'000;

DatasetsDriver::DatasetsDriver() {
    server.respondBy(reply);
    find<ui::ModelPicker>("modelPicker").choose({"openai:scripted", server.baseUrl()});
    showPage();
}

QString DatasetsDriver::question(int number) {
    return QString("What is %1 plus %1?").arg(number);
}

QString DatasetsDriver::sums(int rows) {
    QString text = "question,answer\n";
    for (int number = 1; number <= rows; ++number) {
        text += QString("%1,%2\n").arg(question(number)).arg(2 * number);
    }
    return scratchFile("sums.csv", text.toUtf8());
}

Response DatasetsDriver::reply(const ReceivedRequest& request) {
    const QString prompt = request.prompt();
    const int number = QRegularExpression(R"(.*What is (\d+) plus)", QRegularExpression::DotMatchesEverythingOption)
                           .match(prompt)
                           .captured(1)
                           .toInt();
    const QHash<int, QString> slips = prompt.contains("carefully")
                                          ? QHash<int, QString>{{5, "half + half + 1"}}
                                          : QHash<int, QString>{{2, "half + other"}, {4, "-half - half"}};
    return Response::chat(
        QString("```python\nhalf = %1\nanswer = %2\n```").arg(number).arg(slips.value(number, "half + half")));
}

void DatasetsDriver::showPage() {
    trigger("showDatasets");
    for (const char* view : {"runs", "preview", "rows", "changedRows"}) {
        QAbstractItemModel* model = find<QAbstractItemView>(view).model();
        new QAbstractItemModelTester(model, model);
    }
}

void DatasetsDriver::activate() const {
    window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(window.get()));
}

void DatasetsDriver::openFile(const QString& path) const {
    chooseFile(path);
    trigger("openDataset");
    activate();
}

void DatasetsDriver::command(const char* action) const {
    QVERIFY(QTest::qWaitFor([&] { return isEnabled(action); }, patience));
    trigger(action);
}

void DatasetsDriver::finish(int run) const {
    QVERIFY(QTest::qWaitFor(
        [&] { return text("runTitle").startsWith(QString("Run %1").arg(run)) && isEnabled("rerun"); }, patience));
}

void DatasetsDriver::runSums(int rows) const {
    openFile(sums(rows));
    command("startRun");
    finish(1);
}

QString DatasetsDriver::cells(const char* table, const QList<int>& columns) const {
    const QAbstractItemModel& model = *find<QAbstractItemView>(table).model();
    QStringList lines;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList line;
        for (const int column : columns) {
            line << model.index(row, column).data().toString();
        }
        lines << line.join('|');
    }
    return lines.join('\n');
}

void DatasetsDriver::clickItem(const char* list, const QString& start) const {
    const QAbstractItemModel& model = *find<QAbstractItemView>(list).model();
    const auto found = [&] { return model.match(model.index(0, 0), Qt::DisplayRole, start); };
    QVERIFY(QTest::qWaitFor([&] { return !found().isEmpty(); }, patience));
    clickRow(list, found().first().row());
}

void DatasetsDriver::tick(const char* list, const QString& text) const {
    find<QListWidget>(list).findItems(text, Qt::MatchStartsWith).at(0)->setCheckState(Qt::Checked);
}

bool DatasetsDriver::isEnabled(const char* action) const {
    return find<QAction>(action).isEnabled();
}

void DatasetsDriver::chooseFile(const QString& path) {
    answerWith("fileNameEdit", path);
}

void DatasetsDriver::answerWith(const char* field, const QString& text) {
    answerDialog([field, text](QWidget& dialog) {
        if (auto* line = dialog.findChild<QLineEdit*>(field)) {
            line->setText(text);
        } else if (auto* editor = dialog.findChild<QsciScintilla*>(field)) {
            editor->setText(text);
        } else {
            dialog.findChild<QPlainTextEdit*>(field)->setPlainText(text);
        }
        dynamic_cast<QDialog&>(dialog).accept();
    });
}

} // namespace pal::test
