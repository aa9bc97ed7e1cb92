"""The names that servers, CDNs and analytics products give to their columns."""

from collections.abc import Iterable, Mapping

from tagneo.readers.tables import Column
from tagneo.readers.tables.columns import folded
from tagneo.readers.visits.records import SERVER_LOG, TABLE, VisitOptions

GA4, MATOMO, PARSELY = "GA4", "Matomo", "Parse.ly"

# The best name comes first. Case and punctuation do not count, and a dot leads into a JSON object.
_NAMES = {
    "page": """
        article article_id content_id post_id url page_location page_url full_page_url page_urlpath
        action_url article_url metadata_url page page_path page_path_and_screen_class
        page_path_query_string page_path_plus_query_string page_path_query_string_and_screen_class
        unified_page_path_screen unified_page_screen seitenpfad_und_bildschirmklasse
        ruta_de_página_y_clase_de_pantalla chemin_de_la_page_et_classe_de_l'écran event:page
        ClientRequestURI ClientRequestPath RequestPath reqPath httpRequest.requestUrl request_url
        properties.requestUri cs-uri-stem cs-uri request_uri path pathname uri url.original url.path
        link request event_params action_name label name id""",
    "time": """
        event_timestamp derived_tstamp collector_tstamp ts_action EdgeStartTimestamp StartUTC
        reqTimeSec time timestamp dvce_created_tstamp server_time server_timestamp datetime
        viewed_at event_time time_iso8601 time_local ts msec timestamp(ms) EdgeEndTimestamp
        date_hour_minute date_hour_and_minute date_hour_minute_YYYYMMDDHHMM date_hour
        date_hour_YYYYMMDDHH date event_date datum fecha time:day day year_month time:month""",
    "date": "date",  # beside a column that has only the time of day
    "visitor": """
        visitor visitor_id user_pseudo_id idvisitor domain_userid visitor_site_id client_id
        anonymous_id network_userid cookie_id reader reader_id user user_id""",
    "session": "session session_id ga_session_id idvisit visit_id domain_sessionid",
    "address": """
        ip ip_address client_ip request.client_ip request.remote_ip request.remote_addr ClientHost
        cliIP c-ip httpRequest.remoteIp properties.clientIp source.ip remote_addr remote_ip
        user_ipaddress""",
    "forwarded": "http_x_forwarded_for x_forwarded_for cs(X-Forwarded-For)",
    "referrer": """
        referrer referer page_referrer referrer_url referer_url previous_page previous_page_path
        previous_url event:props:referrer http_referer http_referrer request_referer
        request_referrer request.headers.Referer ClientRequestReferer httpRequest.referer
        properties.referer http.request.referrer cs(Referer) cs(Referrer)""",
    "views": """
        views page_views screen_page_views nb_hits aufrufe seitenansichten vistas vues visualizações
        hits view_count count""",
    "event": "event_name event",
    "event count": "event_count",
    "event category": "idaction_event_category idaction_event_action event_category",
    "action": "action_type type event_type action",
    "label": "label",
    "agent": """
        user_agent http_user_agent request_user_agent request.headers.User-Agent
        ClientRequestUserAgent httpRequest.userAgent properties.userAgent user_agent.original
        cs(User-Agent) ua agent""",
    "status": """
        status_code http_status response_status EdgeResponseStatus DownstreamStatus
        httpRequest.status properties.httpStatusCode http.response.status_code sc-status status""",
    "method": """
        request_method http_method ClientRequestMethod reqMethod httpRequest.requestMethod
        properties.httpMethod http.request.method cs-method method request""",
    "host": """
        x-host-header http_host request_host ClientRequestHost reqHost cs-host url.domain vhost
        page_urlhost event:hostname host hostname""",
    "query": "cs-uri-query query_string queryStr args",
    "edge": "x-edge-location",  # a sign of CloudFront
}
# What a table of totals may be split by, besides page, referrer and time.
DIMENSIONS = {
    "browser": "browser visit:browser",
    "channel": "channel session_default_channel_group default_channel_group visit:channel",
    "city": "city visit:city",
    "country": "country country_id visit:country",
    "device": "device device_category device_type visit:device",
    "hour": "hour",
    "language": "language",
    "medium": "medium session_medium",
    "platform": "platform",
    "region": "region visit:region",
    "source": "source session_source source_medium session_source_medium visit:source",
    "system": "operating_system os visit:os",
}
# Headings that only one product writes.
_PRODUCTS = {
    GA4: """
        user_pseudo_id event_params page_location page_path_and_screen_class screen_page_views
        page_path_query_string page_path_query_string_and_screen_class active_users
        seitenpfad_und_bildschirmklasse ruta_de_página_y_clase_de_pantalla
        chemin_de_la_page_et_classe_de_l'écran""",
    MATOMO: """
        idvisitor idvisit idsite idaction_url idlink_va nb_hits nb_visits metadata_url
        server_time server_timestamp""",
    "Snowplow": "domain_userid collector_tstamp derived_tstamp",
    PARSELY: "apikey engaged_minutes visitor_site_id",
    "Plausible": "event:page event:props:referrer total_scroll_depth total_time_on_page",
}
# Headings that only one product writes together.
_TOGETHER = {
    "name visitors pageviews": "Plausible",
    "hostname page visits visitors pageviews": "Plausible",
    "label unique_pageviews": MATOMO,
}


def wanted_columns(options: VisitOptions) -> dict[str, Column]:
    """Every column that is of use. Only the page is always required."""
    unread = () if options.event_column is None else ("action", "event category")
    return {
        key: Column(
            *names.split(),
            required=key == "page",
            chosen=getattr(options, f"{key}_column", None),
            option=f"{key}_column",
        )
        for key, names in (_NAMES | DIMENSIONS).items()
        if key not in unread
    }


def is_named(heading: str, key: str) -> bool:
    """Whether this is one of the usual names of that column."""
    return folded(heading) in _folded(_NAMES[key])


def kind_of(header: Iterable[str], found: Mapping[str, str]) -> str:
    """What measured the views, as far as the headings show it."""
    headings = set(map(folded, header))
    for product, names in _PRODUCTS.items():
        if headings & _folded(names):
            return product
    for names, product in _TOGETHER.items():
        if _folded(names) <= headings:
            return product
    of_requests = found.keys() & {"method", "status", "address", "agent"}
    from_request_line = folded(found.get("page", "")) == "request"
    is_log = from_request_line or (len(of_requests) > 1 and of_requests & {"method", "status"})
    return SERVER_LOG if is_log else TABLE


def _folded(names: str) -> set[str]:
    return set(map(folded, names.split()))
