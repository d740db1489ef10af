#include "ui/access/access_dialog.h"

#include "ui/session/session.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/message_bar.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

namespace pal::ui {
namespace {

QPushButton* button(const QString& text, std::function<void()> perform) {
    auto* made = new QPushButton(text);
    made->setAutoDefault(false);
    QObject::connect(made, &QPushButton::clicked, made, std::move(perform));
    return made;
}

void empty(QBoxLayout& rows) {
    while (const std::unique_ptr<QLayoutItem> item{rows.takeAt(0)}) {
        // Its own button may be what is being handled.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

} // namespace

QStringList missingFiles(const Session& session) {
    QStringList names;
    if (const Result<Template>& source = session.document.analysis().parsed) {
        const Access access = accessInForce().access;
        for (const Attachment& file : source->environment.files) {
            if (const QString name = QString::fromStdString(file.name); !access.files.contains(name)) {
                names << name;
            }
        }
    }
    return names;
}

AccessDialog::AccessDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_message(new MessageBar("accessMessage")) {
    setObjectName("accessDialog");
    setWindowTitle(tr("Files and Grants"));
    setAttribute(Qt::WA_DeleteOnClose);
    const auto grantChosen = [this](const QString& path) {
        if (!path.isEmpty()) {
            change([&](Access& access) { return grantPath(access, path); });
        }
    };

    auto* scroll = new QScrollArea;
    scroll->setWidget(new QWidget);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    auto* page = new QVBoxLayout(scroll->widget());
    page->setContentsMargins({});
    page->setSpacing(smallGap);
    m_files = addSection(*page, tr("Attached files"), tr("Programs open each by its name, and cannot change it."),
                         {button(tr("&Attach Files…"), [this] { chooseFiles({}); })});
    m_paths = addSection(
        *page, tr("Paths"), tr("Programs may read these, and all that is in them."),
        {button(tr("Grant a &File…"),
                [this, grantChosen] { grantChosen(QFileDialog::getOpenFileName(this, tr("Grant a File"))); }),
         button(tr("Grant a F&older…"),
                [this, grantChosen] { grantChosen(QFileDialog::getExistingDirectory(this, tr("Grant a Folder"))); })});
    m_variables = addSection(*page, tr("Environment variables"), tr("Programs find these in os.environ."),
                             typedGrant("variableToGrant", tr("Name"), grantVariable));
    m_hosts = addSection(*page, tr("Hosts"), tr("Programs may fetch(url) here, and so send what they read."),
                         typedGrant("hostToGrant", tr("Host, or host:port"), grantHost));
    m_venv = addSection(*page, tr("Libraries"), tr("A virtual environment goes before the system's."),
                        {button(tr("Choose a &Virtual Environment…"), [this] {
                            const QString folder = QFileDialog::getExistingDirectory(this, tr("Virtual Environment"));
                            if (!folder.isEmpty()) {
                                chooseVenv(folder);
                            }
                        })});
    page->addStretch();

    auto* scope = new TextLabel(tr("These hold at once for every program, with any template. Only the libraries are "
                                   "remembered when you quit."),
                                Colour::Muted);
    scope->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* foot = new QHBoxLayout;
    foot->addWidget(scope, 1);
    foot->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addWidget(scroll, 1);
    column->addWidget(m_message);
    column->addLayout(foot);
    resize(fontMetrics().averageCharWidth() * 115, fontMetrics().height() * 35);

    connect(&session, &Session::accessChanged, this, &AccessDialog::showAccess);
    connect(&session.document, &TemplateDocument::analysed, this, &AccessDialog::showAccess);
    showAccess();
}

QBoxLayout* AccessDialog::addSection(QBoxLayout& page, const QString& title, const QString& purpose,
                                     const QList<QWidget*>& controls) {
    auto* heading = new TextLabel(title);
    emphasise(heading);
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(heading);
    words->addWidget(new TextLabel(purpose, Colour::Muted));
    auto* top = new QHBoxLayout;
    top->addLayout(words, 1);
    for (QWidget* control : controls) {
        top->addWidget(control);
    }
    auto* rows = new QVBoxLayout;
    rows->setContentsMargins(largeGap, 0, 0, largeGap);
    rows->setSpacing(0);
    page.addLayout(top);
    page.addLayout(rows);
    return rows;
}

QList<QWidget*> AccessDialog::typedGrant(const char* name, const QString& example, Grant grant) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(example);
    field->setAccessibleName(example);
    field->setFixedWidth(fontMetrics().averageCharWidth() * 28);
    const auto submit = [this, field, grant] {
        if (change([&](Access& access) { return grant(access, field->text().trimmed()); })) {
            field->clear();
        }
    };
    connect(field, &QLineEdit::returnPressed, this, submit);
    return {field, button(tr("Grant"), submit)};
}

void AccessDialog::addRow(QBoxLayout& rows, const QString& name, const QString& detail, QWidget* control) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    auto* what = new ElidedLabel(Colour::Text);
    what->setText(name);
    what->setFont(codeFont(font()));
    line->addWidget(what, 1);
    if (!detail.isEmpty()) {
        what->setFixedWidth(fontMetrics().averageCharWidth() * 32);
        auto* more = new ElidedLabel;
        more->setText(detail);
        line->addWidget(more, 1);
    }
    line->addWidget(control);
    rows.addWidget(row);
}

QWidget* AccessDialog::removeButton(const QString& name, const std::function<void(Access&)>& remove) {
    QAction* action = makeAction(this, {"takeBack", tr("Take Back"), "x-lg"}, [this, remove] {
        change([&](Access& access) {
            remove(access);
            return Result<>();
        });
    });
    QToolButton* cross = buttonFor(action);
    action->setParent(cross);
    cross->setAccessibleName(tr("Take back %1").arg(name));
    return cross;
}

void AccessDialog::showAccess() {
    const Access given = accessInForce().access;
    for (QBoxLayout* rows : {m_files, m_paths, m_variables, m_hosts, m_venv}) {
        empty(*rows);
    }
    for (const QString& name : missingFiles(m_session)) {
        // From the event loop, since the row may be replaced while a file is being chosen.
        QPushButton* choose = button(tr("Choose…"), [this, name] {
            QMetaObject::invokeMethod(this, [this, name] { chooseFiles(name); }, Qt::QueuedConnection);
        });
        choose->setIcon(icon("exclamation-triangle-fill", Colour::Warning));
        addRow(*m_files, name, tr("The template needs this, and it is not attached."), choose);
    }
    for (const QString& name : given.files.keys()) {
        addRow(*m_files, name, given.files[name],
               removeButton(name, [name](Access& access) { access.files.remove(name); }));
    }
    for (const auto& [rows, list] :
         {std::pair{m_paths, &Access::paths}, {m_variables, &Access::variables}, {m_hosts, &Access::hosts}}) {
        for (const QString& one : given.*list) {
            addRow(*rows, one, {},
                   removeButton(one, [one, list = list](Access& from) { (from.*list).removeAll(one); }));
        }
    }
    if (!given.venv.isEmpty()) {
        addRow(*m_venv, given.venv, {}, removeButton(given.venv, [this](Access& access) {
            access.venv.clear();
            emit venvChosen({});
        }));
    }
}

bool AccessDialog::change(const Change& how) {
    Access access = accessInForce().access;
    const Result<> changed = how(access);
    if (changed) {
        m_message->clear();
        m_session.give(access);
    } else {
        m_message->say(MessageBar::Kind::Problem, changed.error().message);
    }
    return changed.has_value();
}

void AccessDialog::chooseFiles(const QString& name) {
    QFileDialog dialog(this, name.isEmpty() ? tr("Attach Files") : tr("Attach as %1").arg(name));
    dialog.setFileMode(name.isEmpty() ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    const QStringList paths = dialog.exec() == Accepted ? dialog.selectedFiles() : QStringList();
    for (const QString& path : paths) {
        if (!change([&](Access& access) { return attachFile(access, path, name); })) {
            break;
        }
    }
}

void AccessDialog::chooseVenv(const QString& folder) {
    if (change([&](Access& access) { return useVenv(access, folder); })) {
        emit venvChosen(folder);
    }
}

} // namespace pal::ui
