#include "ui/datasets/dialogs.h"

#include "core/eval/wording.h"
#include "ui/editors/code_editor.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/row_list.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QStandardItemModel>

namespace pal::ui {
namespace {

/// A line of help, some fields, and the two buttons.
class Question final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(Question)

public:
    Question(QWidget* parent, const QString& title, const QString& help, const QString& acceptance) : QDialog(parent) {
        setWindowTitle(title);
        buttons->button(QDialogButtonBox::Ok)->setText(acceptance);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        // An editor keeps Enter and Escape to itself.
        new QShortcut(Qt::Key_Escape, this, this, &QDialog::reject);
        new QShortcut(Qt::CTRL | Qt::Key_Return, this, this, &QDialog::accept);
        m_column->setSpacing(gap);
        m_column->addWidget(wrapped(help, Colour::Text));
        m_column->addWidget(buttons);
    }

    static TextLabel* wrapped(const QString& text, Colour tint) {
        auto* label = new TextLabel(text, tint);
        label->setWordWrap(true);
        return label;
    }

    void add(QWidget* field, int stretch = 0) { m_column->insertWidget(m_column->count() - 1, field, stretch); }

    bool ask(QWidget* first, int columns, int lines = 0) {
        const int width = fontMetrics().averageCharWidth() * columns;
        resize(width, std::max(fontMetrics().height() * lines, heightForWidth(width)));
        first->setFocus();
        return exec() == Accepted;
    }

    QDialogButtonBox* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

private:
    QVBoxLayout* m_column = new QVBoxLayout(this);
};

bool confirm(QWidget* parent, const QString& title, const QString& text, const QString& button) {
    QMessageBox question(QMessageBox::Warning, title, text, QMessageBox::Yes | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Yes)->setText(button);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Yes;
}

} // namespace

std::optional<QString> askForLine(QWidget* parent, const QString& title, const QString& help, const QString& text) {
    Question question(parent, title, help, Question::tr("OK"));
    auto* line = new QLineEdit(text);
    line->setObjectName("line");
    line->setAccessibleName(title);
    line->selectAll();
    question.add(line);
    return question.ask(line, 70) ? std::optional(line->text().trimmed()) : std::nullopt;
}

std::optional<QString> askForRows(QWidget* parent, const QString& text) {
    Question question(parent, Question::tr("Type or Paste Rows"),
                      Question::tr("Give a question a line, with its answer after a tab if you know it. Cells from a "
                                   "spreadsheet, CSV and JSON work too."),
                      Question::tr("Use These Rows"));
    auto* editor = new QPlainTextEdit(text);
    editor->setObjectName("typedRows");
    editor->setAccessibleName(question.windowTitle());
    editor->setLineWrapMode(QPlainTextEdit::NoWrap);
    editor->setPlaceholderText(Question::tr("How many legs have 3 cats and 2 hens?      16"));
    question.add(editor, 1);
    return question.ask(editor, 110, 26) ? std::optional(editor->toPlainText()) : std::nullopt;
}

std::optional<QString> askForCheck(QWidget* parent, const QString& check) {
    Question question(parent, Question::tr("Python Check"),
                      Question::tr("check() grades each answer in the sandbox, in place of the comparison with its "
                                   "label. Both arguments are text, and it may also take targets, question and inputs. "
                                   "Return a bool, or a bool and a reason."),
                      Question::tr("Use This Check"));
    auto* editor = new CodeEditor("checkEditor", question.windowTitle());
    editor->load(!check.isEmpty() ? check
                                  : "def check(answer, target):\n"
                                    "    off = abs(float(answer) - float(target))\n"
                                    "    return off <= 0.01 * abs(float(target)), f\"It is off by {off:g}.\"\n");
    question.add(editor, 1);
    QObject::connect(question.buttons->addButton(Question::tr("Grade by Labels"), QDialogButtonBox::ResetRole),
                     &QPushButton::clicked, &question, [&] {
                         editor->clear();
                         question.accept();
                     });
    if (!question.ask(editor, 110, 24)) {
        return std::nullopt;
    }
    return editor->text().trimmed().isEmpty() ? QString() : editor->text();
}

std::optional<PublicSet> askForPublicSet(QWidget* parent) {
    Question question(parent, Question::tr("Public Data Sets"),
                      Question::tr("Each is downloaded once from its publisher."), Question::tr("Use This Set"));
    auto* sets = new QStandardItemModel(&question);
    for (const PublicSet& set : publicSets()) {
        auto* item = new QStandardItem(set.name + '\n' + set.description);
        const QString rows = Question::tr("%1 rows").arg(countText(set.rows));
        item->setData(QFileInfo::exists(localPath(set)) ? Question::tr("downloaded, %1").arg(rows) : rows, TagRole);
        item->setEditable(false);
        sets->appendRow(item);
    }
    QListView* list = makeRowList("publicSets", question.windowTitle(), sets);
    TextLabel* credit = Question::wrapped({}, Colour::Muted);
    credit->setObjectName("publicSetCredit");
    credit->setMinimumHeight(2 * credit->fontMetrics().lineSpacing());
    QObject::connect(list->selectionModel(), &QItemSelectionModel::currentChanged, credit,
                     [credit](const QModelIndex& set) { credit->setText(creditOf(publicSets().value(set.row()))); });
    QObject::connect(list, &QListView::doubleClicked, &question, &QDialog::accept);
    list->setCurrentIndex(sets->index(0, 0));
    question.add(list, 1);
    question.add(credit);
    return question.ask(list, 80, 31) ? std::optional(publicSets().value(list->currentIndex().row())) : std::nullopt;
}

bool confirmQuitting(QWidget* parent) {
    return confirm(parent, Question::tr("Quit?"),
                   Question::tr("A run is under way, and stops if you quit.\n\nIts finished rows are kept, and you can "
                                "resume it on the Data sets page."),
                   Question::tr("&Quit"));
}

bool confirmDeletion(QWidget* parent, const QString& runTitle) {
    return confirm(parent, Question::tr("Delete Run?"),
                   Question::tr("%1\n\nIts results cannot be brought back.").arg(runTitle), Question::tr("&Delete"));
}

} // namespace pal::ui
