<?php
// Nothing leaves this machine.
add_filter('pre_http_request', fn () => new WP_Error('offline', 'Requests are switched off.'));
add_filter('pre_wp_mail', '__return_false');

// As security plugins do it.
add_filter('rest_authentication_errors', fn ($result) => get_option('api_off')
    ? new WP_Error('rest_disabled', 'The API is switched off.', ['status' => 401])
    : $result);

// What hosts and plugins do, switched on by name in the option "quirks".
$quirks = wp_installing() ? [] : get_option('quirks', []);
if (in_array('strips_authorization', $quirks)) {
    unset($_SERVER['PHP_AUTH_USER'], $_SERVER['PHP_AUTH_PW'], $_SERVER['HTTP_AUTHORIZATION']);
}
if (in_array('no_application_passwords', $quirks)) {
    add_filter('wp_is_application_passwords_available', '__return_false');
}
if (in_array('filters_everyone', $quirks)) {
    define('DISALLOW_UNFILTERED_HTML', true);
}
if (in_array('api_for_users_only', $quirks)) {
    add_filter('rest_authentication_errors', fn ($result) => is_user_logged_in()
        ? $result
        : new WP_Error('rest_login_required', 'Log in first.', ['status' => 401]));
}
if (in_array('drops_page_count', $quirks)) {
    header_register_callback(fn () => header_remove('X-WP-TotalPages'));
}
if (in_array('paywall', $quirks)) {
    add_filter('the_content', fn ($body) => has_tag('paid') && !is_user_logged_in()
        ? 'Join us to read on.'
        : $body);
}
if (in_array('links_as_in_6.7', $quirks)) {
    remove_action('init', 'wp_init_targeted_link_rel_filters');
    add_filter('rest_post_collection_params', fn ($parameters) => $parameters
        + ['search_semantics' => ['type' => 'string', 'enum' => ['exact']]]);
}
