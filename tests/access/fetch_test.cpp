#include "core/access/fetch_service.h"
#include "tests/access/giving.h"
#include "tests/support/scripted_server.h"

#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QScopeGuard>

using namespace pal;
using namespace pal::test;

namespace {

QString fetching(const ScriptedServer& server, const QString& path = "/") {
    return "fetch('" + server.origin() + path + "')";
}

Response redirectTo(const QString& address) {
    return {302, {{"Location", address.toUtf8()}}};
}

} // namespace

class FetchTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() {
        setAccess({});
        forgetFetched();
    }

    void reachesOnlyTheGrantedHostAndPort() {
        ScriptedServer granted;
        ScriptedServer other;
        granted.respondWith({{.body = "caf\xc3\xa9"}});
        PAL_VERIFY_CONTAINS(outcomeOf(fetching(granted)), "denied: FetchRefused: No host is granted");
        PAL_VERIFY_CONTAINS(outcomeOf("import requests"), "--allow-host");
        PAL_VERIFY_OK(give({{"allow-host", {granted.origin()}}}));
        QCOMPARE(outcomeOf(fetching(granted, "/a?b=c")), "ok: café");
        QCOMPARE(outcomeOf("len(fetch('" + granted.origin() + "/a?b=c', binary=True))"), "ok: 5");
        QCOMPARE(granted.requests().first().method + granted.requests().first().path, "GET/a?b=c");

        const QString refused = outcomeOf(fetching(other, "/?token=private"));
        PAL_VERIFY_CONTAINS(refused, "--allow-host " + other.origin().section('/', -1));
        QVERIFY(refused.startsWith("denied") && !refused.contains("private"));
        for (const QString& act :
             {fetching(granted).replace("127.0.0.1", "localhost"), fetching(granted).replace("http:", "ftp:"),
              fetching(granted).replace("//", "//me:word@"), "fetch('file://" + userFile("f", "x") + "')",
              fetching(granted, '/' + QString(9000, 'x'))}) {
            PAL_VERIFY_CONTAINS(outcomeOf(act), "denied: FetchRefused");
        }
        PAL_VERIFY_CONTAINS(outcomeOf(Job{"import socket\nsocket.socket()", {.modules = {"*"}}}), "Call fetch(url)");
        QCOMPARE(granted.requests().size(), 1);
        QCOMPARE(other.requests().size(), 0);

        setAccess({});
        PAL_VERIFY_CONTAINS(outcomeOf(fetching(granted, "/a?b=c")), "denied");
    }

    void checksEachRedirect() {
        ScriptedServer granted;
        ScriptedServer other;
        other.respondWith({{.body = "there"}});
        granted.respondBy([&](const ReceivedRequest& request) {
            return redirectTo(request.path == "/loop" ? "/loop" : other.origin());
        });
        PAL_VERIFY_OK(give({{"allow-host", {granted.origin()}}}));
        PAL_VERIFY_CONTAINS(outcomeOf(fetching(granted)), "denied: FetchRefused: The server sent it elsewhere");
        QCOMPARE(other.requests().size(), 0);
        PAL_VERIFY_CONTAINS(outcomeOf(fetching(granted, "/loop")), "redirects more than 5 times");
        PAL_VERIFY_OK(give({{"allow-host", {granted.origin(), other.origin()}}}));
        QCOMPARE(outcomeOf(fetching(granted)), "ok: there");
    }

    void usesNoCookieAndNoProxy() {
        ScriptedServer server;
        ScriptedServer proxy;
        QNetworkProxy::setApplicationProxy(
            {QNetworkProxy::HttpProxy, "127.0.0.1", static_cast<quint16>(QUrl(proxy.origin()).port()), "me", "word"});
        const auto restore = qScopeGuard([] { QNetworkProxy::setApplicationProxy({}); });
        server.respondWith({redirectTo("/next").withHeader("Set-Cookie", "a=b"), {.body = "done"}});
        PAL_VERIFY_OK(give({{"allow-host", {server.origin()}}}));
        QCOMPARE(outcomeOf(fetching(server)), "ok: done");
        for (const char* header : {"cookie", "authorization", "proxy-authorization"}) {
            QVERIFY(!server.requests().last().headers.contains(header));
        }
        QCOMPARE(proxy.requests().size(), 0);
    }

    void keepsToItsLimits() {
        ScriptedServer server;
        PAL_VERIFY_OK(give({{"allow-host", {server.origin()}}}));
        server.respondWith({{.body = QByteArray(maxFetchedBytes + 1, 'x')}});
        PAL_VERIFY_CONTAINS(outcomeOf(fetching(server, "/large")), "over the limit of 16 MB");
        server.respondWith({{404}});
        PAL_VERIFY_CONTAINS(outcomeOf(fetching(server, "/absent")), "HTTP status 404");
        server.respondWith({{.body = "x"}});
        PAL_VERIFY_CONTAINS(outcomeOf("while True: " + fetching(server)), "at most 50 times");

        server.respondWith({Response::chatThatStalls()});
        const Job waiting{fetching(server, "/slow").toStdString(), {.limits = {.seconds = 0.5}}};
        PAL_VERIFY_CONTAINS(outcomeOf(waiting), "timeout");
        QTRY_COMPARE(server.stalledConnections(), 0);
        server.respondWith({{.body = "next"}});
        QCOMPARE(outcomeOf(fetching(server, "/slow")), "ok: next");
    }

    void aRerunSeesTheSameAndEvaluateSendsNothing() {
        ScriptedServer server;
        server.respondWith({{503}, {.body = "first"}, {.body = "second"}});
        PAL_VERIFY_OK(give({{"allow-host", {server.origin()}}}));
        Job job{("a = " + fetching(server) + "\nanswer = a").toStdString(), {}, true};
        PAL_VERIFY_CONTAINS(outcomeOf(job), "HTTP status 503");
        QCOMPARE(outcomeOf(job), "ok: first");
        QCOMPARE(outcomeOf(job), "ok: first");
        job.probe = Probe{0, "a"};
        QCOMPARE(outcomeOf(job), "ok: 'first'");
        job.probe = Probe{0, fetching(server, "/new").toStdString()};
        PAL_VERIFY_CONTAINS(outcomeOf(job), "Evaluate sends nothing");
        QCOMPARE(server.requests().size(), 2);
        forgetFetched();
        QCOMPARE(outcomeOf(fetching(server)), "ok: second");
    }

    void readsHostsAsTheyAreTyped() {
        const auto granted = [](const QString& typed) {
            Access access;
            return grantHost(access, typed) ? access.hosts.join(' ') : QString();
        };
        QCOMPARE(granted("API.Example.org"), "api.example.org:443");
        QCOMPARE(granted("http://example.org/"), "example.org:80");
        QCOMPARE(granted("[::1]:8000"), "[::1]:8000");
        for (const char* bad : {"", "*", "*.example.org", "a b", "me@example.org", "example.org/v1", "example.org:0",
                                "example.org:99999", "ftp://example.org"}) {
            QCOMPARE(granted(bad), "");
        }
        // Whatever is taken, what is shown for it means the same again.
        const QStringList pieces{"a", "B", ".", ":", "8", "/", "@", "[", "]", "::1", "%41", "é", "http://", "#", "\\"};
        QRandomGenerator random(7);
        for (int round = 0; round < 3000; ++round) {
            QString typed;
            for (int count = random.bounded(1, 6); count > 0; --count) {
                typed += pieces[random.bounded(pieces.size())];
            }
            QCOMPARE(granted(granted(typed)), granted(typed));
        }
    }
};

PAL_SUITE(FetchTest)
#include "fetch_test.moc"
