#include "ui/models/models_dialog.h"

#include "core/model/probing.h"
#include "ui/models/local_page.h"
#include "ui/models/price_row.h"
#include "ui/models/recording_page.h"
#include "ui/models/server_page.h"
#include "ui/widgets/message_bar.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>
#include <QStackedWidget>

namespace pal::ui {

using Kind = MessageBar::Kind;

ModelsDialog::ModelsDialog(QWidget* parent)
    : QDialog(parent), m_offer(new MessageBar("runningOffer")), m_kinds(new QListWidget), m_pages(new QStackedWidget),
      m_local(new LocalPage), m_price(new PriceRow), m_result(new MessageBar("testResult")),
      m_test(makeButton("testModel", tr("&Test"), this, [this] { test(); })),
      m_use(makeButton("useModel", tr("&Use this model"), this, [this] { use(); })) {
    setObjectName("modelsDialog");
    setWindowTitle(tr("Models"));
    m_kinds->setObjectName("modelKinds");
    m_kinds->setAccessibleName(tr("Where the model is"));
    m_test->setToolTip(tr("Ask the model for a few tokens"));
    m_use->setDefault(true);

    addPage("local", tr("This computer"), m_local);
    for (const Provider& provider : providers()) {
        auto* page = new ServerPage(provider);
        connect(page, &ServerPage::failed, this, &ModelsDialog::showProblem);
        addPage(provider.id, provider.title, page);
    }
    addPage("replay", tr("Recorded replies"), new RecordingPage);
    layOut();

    connect(m_price, &PriceRow::failed, this, &ModelsDialog::showProblem);
    connect(m_kinds, &QListWidget::currentRowChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_pages, &QStackedWidget::currentChanged, this, &ModelsDialog::showChoice);
    connect(this, &QDialog::finished, this, [this] { m_trying.stop(); });
}

void ModelsDialog::addPage(const QString& kind, const QString& title, ModelPage* page) {
    auto* item = new QListWidgetItem(title, m_kinds);
    item->setData(Qt::UserRole, kind);
    item->setSizeHint({0, fontMetrics().height() + gap});
    m_pages->addWidget(page);
    connect(page, &ModelPage::choiceChanged, this, &ModelsDialog::showChoice);
    connect(page, &ModelPage::picked, m_use, &QPushButton::click);
}

void ModelsDialog::layOut() {
    m_kinds->setFixedWidth(fontMetrics().averageCharWidth() * 24);
    auto* right = new QVBoxLayout;
    right->addWidget(m_pages, 1);
    right->addWidget(m_price);
    auto* middle = new QHBoxLayout;
    middle->setSpacing(largeGap);
    middle->addWidget(m_kinds);
    middle->addLayout(right, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_test);
    buttons->addStretch();
    buttons->addWidget(m_use);
    buttons->addWidget(makeButton("closeModels", tr("Close"), this, [this] { reject(); }));

    auto* column = new QVBoxLayout(this);
    column->setSpacing(gap);
    column->addWidget(m_offer);
    column->addLayout(middle, 1);
    column->addWidget(m_result);
    column->addLayout(buttons);
    resize(fontMetrics().averageCharWidth() * 120, fontMetrics().height() * 32);
}

int ModelsDialog::rowOf(const QString& kind) const {
    const QAbstractItemModel& kinds = *m_kinds->model();
    return kinds.match(kinds.index(0, 0), Qt::UserRole, kind, 1, Qt::MatchExactly).value(0).row();
}

ModelPage& ModelsDialog::page() const {
    return *static_cast<ModelPage*>(m_pages->currentWidget());
}

void ModelsDialog::openAt(const ModelChoice& choice) {
    if (!isVisible()) {
        const int row = rowOf(kindOf(choice));
        m_kinds->setCurrentRow(std::max(row, 0));
        page().showChoice(row < 0 ? ModelChoice() : choice);
        showChoice();
        offerRunningServers();
    }
    show();
    raise();
    activateWindow();
}

void ModelsDialog::showChoice() {
    const ModelChoice choice = page().choice();
    const bool isNamed = choice == ModelChoice() || !argumentOf(choice).isEmpty();
    m_trying.stop();
    m_result->clear();
    m_test->setEnabled(isNamed);
    m_use->setEnabled(isNamed);
    m_price->setVisible(findProvider(kindOf(choice)) != nullptr);
    m_price->showPriceOf(isNamed ? choice.spec : QString());
}

void ModelsDialog::showProblem(const QString& message) {
    m_result->say(Kind::Problem, message);
}

QCoro::Task<> ModelsDialog::offerRunningServers() {
    const std::stop_token stop = m_looking.begin();
    m_offer->clear();
    const QList<RunningServer> running = co_await findRunningServers(stop);
    if (stop.stop_requested()) {
        co_return;
    }
    QStringList titles;
    QList<MessageBar::Offer> offers;
    for (const RunningServer& server : running) {
        const int row = rowOf(server.provider->id);
        if (row != m_kinds->currentRow()) {
            titles << server.provider->title;
            offers.append({tr("Show %1's models").arg(titles.last()), [this, row] {
                               m_kinds->setCurrentRow(row);
                               m_offer->clear();
                           }});
        }
    }
    if (!titles.isEmpty()) {
        m_offer->say(Kind::Note, tr("Running on this computer: %1.").arg(titles.join(", ")), offers);
    }
}

QCoro::Task<bool> ModelsDialog::commit(std::stop_token stop) {
    m_result->say(Kind::Note, tr("Saving…"));
    Result<> usable = co_await page().commit(stop);
    if (stop.stop_requested()) {
        co_return false;
    }
    usable = usable.and_then([this] { return m_price->commit(); });
    // A recording is read when it is run, off this thread.
    if (const ModelChoice choice = page().choice(); usable && !readsWholeFile(choice)) {
        usable = openModel(choice).map([](const auto&) {});
    }
    usable ? m_result->clear() : showProblem(usable.error().message);
    co_return usable.has_value();
}

QCoro::Task<> ModelsDialog::test() {
    const std::stop_token stop = m_trying.begin();
    const bool isUsable = co_await commit(stop);
    if (!isUsable) {
        co_return;
    }
    ReplyListener listener;
    listener.onStatus = [this, stop](const QString& status) {
        if (!stop.stop_requested()) {
            m_result->say(Kind::Note, status, {{tr("Cancel"), [this] { showChoice(); }}});
        }
    };
    listener.onStatus(tr("Asking the model…"));
    const ModelChoice choice = page().choice();
    const Result<QString> verdict = co_await testModel(choice, listener, stop);
    if (!stop.stop_requested()) {
        verdict ? m_result->say(Kind::Note, *verdict) : showProblem(verdict.error().message);
        m_local->showEngine();
    }
}

QCoro::Task<> ModelsDialog::use() {
    const std::stop_token stop = m_trying.begin();
    const bool isUsable = co_await commit(stop);
    if (!isUsable) {
        co_return;
    }
    emit chosen(page().choice());
    const Result<> remembered = page().remember();
    remembered ? accept() : showProblem(remembered.error().message);
}

} // namespace pal::ui
