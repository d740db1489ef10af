#include "ui/models/server_page.h"

#include "core/model/base_url.h"
#include "core/model/keys.h"
#include "core/model/probing.h"
#include "ui/widgets/labels.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace pal::ui {

ServerPage::ServerPage(const Provider& provider)
    : m_provider(provider), m_address(new QLineEdit(usualAddress(provider))),
      m_bypassProxy(new QCheckBox(tr("No pro&xy"))), m_key(new QLineEdit),
      m_saveKey(makeButton("saveKey", tr("&Save"), this, [this] { listModels(); })),
      m_removeKey(makeButton("removeKey", tr("&Remove"), this, [this] { removeKey(); })),
      m_keyState(new TextLabel({}, Colour::Muted)), m_name(new QLineEdit), m_models(new QListWidget),
      m_listState(new TextLabel({}, Colour::Muted)) {
    setObjectName(provider.id + "Page");
    m_address->setObjectName("modelAddress");
    m_address->setPlaceholderText(provider.address.isEmpty() ? "https://HOST" + provider.path : provider.address);
    m_bypassProxy->setToolTip(tr("Reach this server directly, even if the system has a proxy"));
    m_key->setObjectName("modelKey");
    m_key->setEchoMode(QLineEdit::Password);
    m_key->setPlaceholderText(tr("Paste one, to keep it in the system keychain"));
    m_keyState->setObjectName("keyState");
    m_name->setObjectName("modelName");
    m_name->setPlaceholderText(provider.id == "azure" ? tr("The name of your deployment")
                                                      : tr("Type a name, or pick one below"));
    m_models->setObjectName("serverModels");
    m_models->setAccessibleName(tr("The server's models"));
    m_models->setUniformItemSizes(true);
    m_listState->setObjectName("listState");
    layOut();

    connect(m_address, &QLineEdit::textChanged, this, &ServerPage::changeAddress);
    connect(m_bypassProxy, &QCheckBox::clicked, this, &ServerPage::changeProxy);
    connect(m_key, &QLineEdit::textChanged, this, &ServerPage::showServer);
    connect(m_name, &QLineEdit::textChanged, this, &ModelPage::choiceChanged);
    connect(m_name, &QLineEdit::textEdited, this, &ServerPage::filterModels);
    connect(m_models, &QListWidget::itemSelectionChanged, this, [this] {
        if (const QListWidgetItem* item = m_models->selectedItems().value(0)) {
            m_name->setText(item->text());
        }
    });
    connect(m_models, &QListWidget::itemDoubleClicked, this, &ModelPage::picked);
}

void ServerPage::layOut() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const auto addField = [grid](int row, const QString& title, QWidget* field) {
        auto* label = new QLabel(title);
        label->setBuddy(field);
        grid->addWidget(label, row, 0);
        grid->addWidget(field, row, 1);
    };
    addField(0, tr("&Address"), m_address);
    grid->addWidget(m_bypassProxy, 0, 2, 1, 2);
    addField(1, tr("&Key"), m_key);
    grid->addWidget(m_saveKey, 1, 2);
    grid->addWidget(m_removeKey, 1, 3);
    grid->addWidget(m_keyState, 2, 1, 1, 3);
    addField(3, tr("&Model"), m_name);
    grid->addWidget(makeButton("listModels", tr("&List models"), this, [this] { listModels(); }), 3, 2, 1, 2);
    grid->addWidget(m_models, 4, 1, 1, 3);
    grid->addWidget(m_listState, 5, 1, 1, 3);
    grid->setColumnStretch(1, 1);
    for (TextLabel* state : {m_keyState, m_listState}) {
        state->setWordWrap(true);
        state->setMinimumWidth(1);
    }
}

ModelChoice ServerPage::choice() const {
    const QString address = m_address->text().trimmed();
    const bool isDefault = address == m_provider.address && address == usualAddress(m_provider);
    return {m_provider.id + ':' + m_name->text().trimmed(), isDefault ? QString() : address};
}

void ServerPage::showChoice(const ModelChoice& choice) {
    m_address->setText(choice.baseUrl.isEmpty() ? usualAddress(m_provider) : choice.baseUrl);
    m_name->setText(argumentOf(choice));
}

void ServerPage::showEvent(QShowEvent* /*event*/) {
    showServer();
    if (m_models->count() == 0 && m_key->text().isEmpty() && !m_isAddressHalfTyped &&
        serverFor(choice()).and_then(checkKey)) {
        listModels();
    }
}

void ServerPage::changeAddress() {
    // Nothing is sent yet: a key must not go to an address that is half typed.
    m_isAddressHalfTyped = m_address->isModified();
    m_listing.stop();
    m_models->clear();
    showListState({});
    showServer();
    emit choiceChanged();
}

void ServerPage::showServer() {
    const Result<Server> server = serverFor(choice());
    const ServerSettings settings = server ? settingsOf(*server) : ServerSettings();
    m_saveKey->setEnabled(server && !m_key->text().isEmpty());
    m_removeKey->setEnabled(!settings.keyStamp.isEmpty());
    m_bypassProxy->setEnabled(server && !isOnThisComputer(server->root));
    m_bypassProxy->setChecked(server && (settings.bypassesProxy || isOnThisComputer(server->root)));
    if (!server) {
        m_keyState->setText(m_address->text().isEmpty() ? tr("Give the server's address first.")
                                                        : server.error().message);
    } else if (const KeySource source = keySourceOf(*server, settings); source.exists() || !server->isHosted()) {
        m_keyState->setText(tr("%1 gets %2.").arg(server->origin(), source.description()));
    } else {
        m_keyState->setText(tr("%1 needs a key: here, or in %2.").arg(m_provider.title, server->keyVariables.first()));
    }
}

QCoro::Task<Result<>> ServerPage::commit(std::stop_token stop) {
    const Result<Server> server = serverFor(choice());
    if (!server) {
        co_return Result<>(tl::unexpect, server.error());
    }
    m_isAddressHalfTyped = false;
    Result<> saved;
    if (const QString key = m_key->text(); !key.isEmpty()) {
        saved = co_await storeKey(*server, key, stop);
        if (saved && !stop.stop_requested()) {
            m_key->clear();
        }
    }
    co_return saved;
}

Result<> ServerPage::remember() {
    const QString address = m_address->text().trimmed();
    const bool isNew = !m_provider.hasFixedAddress() && !address.isEmpty() && address != usualAddress(m_provider);
    return isNew ? setUsualAddress(m_provider, address) : Result<>();
}

QCoro::Task<> ServerPage::listModels() {
    const std::stop_token stop = m_listing.begin();
    showListState(m_key->text().isEmpty() ? tr("Asking the server…") : tr("Saving the key…"));
    Result<QStringList> names;
    const Result<> saved = co_await commit(stop);
    if (saved && !stop.stop_requested()) {
        showListState(tr("Asking the server…"));
        const ModelChoice chosen = choice();
        names = co_await pal::listModels(chosen, stop);
    }
    if (stop.stop_requested()) {
        co_return;
    }
    m_models->clear();
    if (!saved || !names) {
        showListState((saved ? names.error() : saved.error()).message, true);
        co_return;
    }
    m_models->addItems(*names);
    showListState(names->isEmpty() ? tr("The server lists no models.")
                                   : tr("Models on the server: %1").arg(names->size()));
    if (m_name->text().isEmpty() && names->size() == 1) {
        m_name->setText(names->first());
    }
    m_models->setCurrentRow(static_cast<int>(names->indexOf(m_name->text())));
}

void ServerPage::showListState(const QString& text, bool isProblem) {
    m_listState->setText(text);
    m_listState->setColour(isProblem ? Colour::Fail : Colour::Muted);
}

void ServerPage::filterModels(const QString& text) {
    m_models->clearSelection();
    for (int row = 0; row < m_models->count(); ++row) {
        m_models->setRowHidden(row, !m_models->item(row)->text().contains(text.trimmed(), Qt::CaseInsensitive));
    }
}

QCoro::Task<> ServerPage::removeKey() {
    const std::stop_token stop = m_removing.begin();
    const Result<Server> server = serverFor(choice());
    if (!server) {
        co_return;
    }
    const Result<> removed = co_await forgetKey(*server, stop);
    if (stop.stop_requested()) {
        co_return;
    }
    showServer();
    if (!removed) {
        emit failed(removed.error().message);
    }
}

void ServerPage::changeProxy(bool bypasses) {
    const Result<> changed =
        serverFor(choice()).and_then([&](const Server& server) { return setBypassesProxy(server, bypasses); });
    showServer();
    if (!changed) {
        emit failed(changed.error().message);
    }
}

} // namespace pal::ui
