#include "ui/models/local_page.h"

#include "core/model/engine/engine_client.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/message_bar.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

namespace pal::ui {
namespace {

using Kind = MessageBar::Kind;
using State = LocalFile::State;

bool confirmDeleting(const QString& fileName, QWidget* parent) {
    QMessageBox question(QMessageBox::Question, LocalPage::tr("Delete the Model"),
                         LocalPage::tr("Delete %1 from this computer?").arg(fileName),
                         QMessageBox::Yes | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Yes;
}

} // namespace

void showDownloadProgress(MessageBar& bar, qint64 done, qint64 total) {
    bar.setProgress(static_cast<double>(done) / static_cast<double>(std::max<qint64>(total, 1)),
                    done == total ? LocalPage::tr("Checking the file…")
                                  : LocalPage::tr("%1 of %2").arg(downloadSize(done), downloadSize(total)));
}

LocalPage::LocalPage()
    : m_list(new QTreeWidget),
      m_download(makeButton("downloadModel", tr("&Download"), this, [this] { download(selectedFile()->model); })),
      m_delete(makeButton("deleteModel", tr("D&elete…"), this, [this] { deleteSelected(); })), m_hubName(new QLineEdit),
      m_downloadNamed(makeButton("downloadNamed", tr("&Get"), this, [this] { downloadNamed(); })),
      m_message(new MessageBar("downloadMessage")), m_engineState(new ElidedLabel),
      m_unload(makeButton("stopEngine", tr("U&nload"), this, [this] { unload(); })) {
    m_list->setObjectName("localModels");
    m_list->setAccessibleName(tr("Models on this computer"));
    m_list->setHeaderLabels({tr("Model"), tr("State"), tr("Licence")});
    m_list->setRootIsDecorated(false);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_hubName->setObjectName("hubName");
    m_hubName->setPlaceholderText(tr("OWNER/REPOSITORY/FILE.gguf"));
    m_engineState->setObjectName("engineState");
    m_unload->setToolTip(tr("End the local engine now, and free its memory"));
    layOut();

    connect(m_list, &QTreeWidget::currentItemChanged, this, &LocalPage::showSelection);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &ModelPage::picked);
    connect(m_hubName, &QLineEdit::textChanged, this, &LocalPage::showSelection);
    showFiles({});
}

void LocalPage::layOut() {
    auto* fileRow = new QHBoxLayout;
    fileRow->addWidget(m_download);
    fileRow->addWidget(m_delete);
    fileRow->addStretch();
    fileRow->addWidget(makeButton("browseModel", tr("Use a &file…"), this, [this] {
        if (const auto file = askForFile(this)) {
            showChoice(*file);
        }
    }));
    auto* hubLabel = new QLabel(tr("Another from &huggingface.co"));
    hubLabel->setBuddy(m_hubName);
    auto* hubRow = new QHBoxLayout;
    hubRow->addWidget(hubLabel);
    hubRow->addWidget(m_hubName, 1);
    hubRow->addWidget(m_downloadNamed);
    auto* engineRow = new QHBoxLayout;
    engineRow->addWidget(m_engineState, 1);
    engineRow->addWidget(m_unload);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_list, 1);
    column->addWidget(m_message);
    for (QHBoxLayout* row : {fileRow, hubRow, engineRow}) {
        column->addLayout(row);
    }
}

std::optional<ModelChoice> LocalPage::askForFile(QWidget* parent) {
    const QString path =
        QFileDialog::getOpenFileName(parent, tr("Choose a Model"), {}, tr("Models (*.gguf);;All files (*)"));
    return path.isEmpty() ? std::nullopt : std::optional(ModelChoice{"local:" + path});
}

const LocalFile* LocalPage::selectedFile() const {
    const int row = m_list->currentIndex().row();
    return row >= 0 && row < m_files.size() ? &m_files[row] : nullptr;
}

ModelChoice LocalPage::choice() const {
    return selectedFile() != nullptr ? selectedFile()->choice() : m_outsider;
}

void LocalPage::showChoice(const ModelChoice& choice) {
    if (std::ranges::count(localFiles(), choice, &LocalFile::choice) == 0) {
        m_outsider = choice;
    }
    showFiles(choice);
}

void LocalPage::showEvent(QShowEvent* /*event*/) {
    showFiles(choice());
    showEngine();
}

void LocalPage::showFiles(const ModelChoice& selected) {
    m_list->clear();
    m_files = localFiles();
    const auto addRow = [&](const ModelChoice& choice, const QStringList& cells, const QString& path) {
        auto* row = new QTreeWidgetItem(m_list, cells);
        row->setSizeHint(0, {0, fontMetrics().height() + gap});
        row->setToolTip(0, plainToolTip(path));
        if (choice == selected || m_list->currentItem() == nullptr) {
            m_list->setCurrentItem(row);
        }
    };
    for (const LocalFile& file : std::as_const(m_files)) {
        addRow(file.choice(), {file.model.title, file.stateText(), file.model.licence}, localPath(file.model));
    }
    if (const QString path = argumentOf(m_outsider); !path.isEmpty()) {
        addRow(m_outsider, {QFileInfo(path).completeBaseName(), tr("your own file")}, path);
    }
}

void LocalPage::showSelection() {
    const LocalFile* file = selectedFile();
    const bool isIdle = !m_isDownloading;
    m_download->setEnabled(isIdle && file != nullptr && file->state != State::Whole &&
                           !file->model.repository.isEmpty());
    m_delete->setEnabled(isIdle && file != nullptr && file->state != State::Absent);
    m_downloadNamed->setEnabled(isIdle && !m_hubName->text().isEmpty());
    emit choiceChanged();
}

void LocalPage::downloadNamed() {
    const Result<HubModel> model = hubModelNamed(m_hubName->text());
    if (!model) {
        m_message->say(Kind::Problem, model.error().message);
    } else if (QFile::exists(localPath(*model))) {
        m_message->say(Kind::Note, tr("There is a file named %1 already.").arg(model->file));
    } else {
        download(*model);
    }
}

QCoro::Task<> LocalPage::download(HubModel model) {
    const std::stop_token gone = m_gone;
    std::stop_source downloading;
    const auto cancel = [downloading]() mutable { downloading.request_stop(); };
    const std::stop_callback onGone(gone, cancel);
    m_isDownloading = true;
    showSelection();
    m_message->say(Kind::Note, model.title, {{tr("Cancel"), cancel}});
    m_message->setProgress(0, tr("Connecting…"));
    const auto onProgress = [this, gone](qint64 done, qint64 total) {
        if (!gone.stop_requested()) {
            showDownloadProgress(*m_message, done, total);
        }
    };
    const std::stop_token stop = downloading.get_token();
    const Result<> result = co_await pal::download(model, onProgress, stop);
    if (gone.stop_requested()) {
        co_return;
    }
    m_isDownloading = false;
    m_message->say(result || stop.stop_requested() ? Kind::Note : Kind::Problem,
                   result ? tr("%1 has been downloaded.").arg(model.title) : result.error().message);
    showFiles(LocalFile{model}.choice());
}

QCoro::Task<> LocalPage::deleteSelected() {
    const std::stop_token gone = m_gone;
    const QString name = selectedFile()->model.file;
    if (!confirmDeleting(name, this)) {
        co_return;
    }
    const Result<> deleted = co_await deleteLocalFile(name);
    if (gone.stop_requested()) {
        co_return;
    }
    deleted ? m_message->clear() : m_message->say(Kind::Problem, deleted.error().message);
    showFiles(choice());
    showEngine();
}

QCoro::Task<> LocalPage::showEngine() {
    const std::stop_token gone = m_gone;
    const std::optional<EngineStatus> engine = co_await engineStatus(gone);
    if (gone.stop_requested()) {
        co_return;
    }
    const bool isLoaded = engine && !engine->file.isEmpty();
    m_unload->setEnabled(isLoaded);
    m_engineState->setText(isLoaded ? tr("In memory: %1").arg(QFileInfo(engine->file).completeBaseName())
                           : findEngine().isEmpty() ? tr("llama-server was not found, so these models cannot run.")
                                                    : tr("No model is in memory."));
}

QCoro::Task<> LocalPage::unload() {
    const std::stop_token gone = m_gone;
    const Result<bool> stopped = co_await stopEngine();
    if (gone.stop_requested()) {
        co_return;
    }
    if (!stopped) {
        m_message->say(Kind::Problem, stopped.error().message);
    }
    showEngine();
}

} // namespace pal::ui
